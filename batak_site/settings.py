"""Settings come from the environment, and none is required. docs/running/settings.md has them."""

import re
import ssl
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject

from batak_site import login_providers
from batak_site.data_folder import HOW_TO_MAKE_A_KEY, stored_key

env = environ.Env()


def _number(name: str, default: float) -> float:
    text = env.str(name, default="").strip()
    try:
        return float(text or default)
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be a number, and is {text!r}.") from None


BASE_DIR = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (BASE_DIR / "pyproject.toml").exists() and (BASE_DIR / "manage.py").exists()
data_home = Path(env.str("XDG_DATA_HOME", default="") or "~/.local/share")
usual_data_dir = BASE_DIR / "data" if IN_CHECKOUT else data_home / "batak"
DATA_DIR = Path(env.str("BATAK_DATA_DIR", default="") or usual_data_dir).expanduser().resolve()
CACHE_DIR = Path(env.str("BATAK_CACHE_DIR", default="") or DATA_DIR / "cache").resolve()
PRELOAD_SEARCH = env.bool("BATAK_PRELOAD_SEARCH", default=True)

DEBUG = env.bool("BATAK_DEBUG", default=False)
SECRET_KEY = env.str("SECRET_KEY", default="") or SimpleLazyObject(lambda: stored_key(DATA_DIR))
loopback = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [host.strip() for host in env.list("ALLOWED_HOSTS", default=[])] or loopback

TIME_SCALE = _number("BATAK_TIME_SCALE", default=1)
if not 0 < TIME_SCALE <= 1000:
    raise ImproperlyConfigured("BATAK_TIME_SCALE must be above 0 and at most 1000.")

EVENING_TOURNAMENT = env.bool("BATAK_EVENING_TOURNAMENT", default=True)

if not 1 <= (chat_days := _number("BATAK_CHAT_RETENTION_DAYS", default=90)) <= 100_000:
    raise ImproperlyConfigured("BATAK_CHAT_RETENTION_DAYS must be from 1 to 100000.")
CHAT_RETENTION_DAYS = int(chat_days)

if (backup_days := _number("BATAK_BACKUP_DAYS", default=14)) not in range(3651):
    raise ImproperlyConfigured("BATAK_BACKUP_DAYS must be a whole number from 0 to 3650.")
BACKUP_DAYS = int(backup_days)  # for which a nightly backup is kept; with 0, none is made
BACKUP_DATABASE_URL = env.str("BATAK_BACKUP_DATABASE_URL", default="")  # past a pooler
OFF_SITE = {
    name: env.str(f"BATAK_BACKUP_{name}", default="").strip()
    for name in ("BUCKET", "REGION", "ACCESS_KEY_ID", "SECRET_ACCESS_KEY", "KEY")
}

# Who runs this site, unless the operator has said so on its settings page.
OPERATOR = {
    "name": env.str("BATAK_OPERATOR_NAME", default=""),
    "address": env.str("BATAK_OPERATOR_ADDRESS", default=""),
    "email": env.str("BATAK_OPERATOR_EMAIL", default=""),
}

INSTALLED_APPS = [
    "batak_site",
    "game",
    "ledger",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.apple",
    "allauth.socialaccount.providers.openid_connect",
    "allauth.usersessions",
    "pgtrigger",
    "servestatic",
    "batak_site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]
if IN_CHECKOUT and (BASE_DIR / "tests" / "bench").is_dir():
    INSTALLED_APPS.append("tests.bench")  # for `benchmark`, `loadtest` and `chaos`

# The packages that game/features.py looks in. Each may import only those below it. They receive a
# signal in this order, which is also that of their locks: a club's comes before a tournament's.
FEATURES = [
    "game.profiles",
    "game.push",
    "game.operations",
    "game.trouble",
    "game.contact",
    "game.skill",
    "game.farming",
    "game.clubs",
    "game.tournaments",
    "game.daily",
    "game.challenges",
    "game.friends",
    "game.reviews",
    "game.lessons",
    "game.bot_accounts",
    "game.moderation",
    "game.pages",
]

MIDDLEWARE = [
    "batak_site.health.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "batak_site.static_files.serve_any_edition",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "batak_site.errors.utf8_only",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.BanNoticeMiddleware",
    "accounts.middleware.BrowserMiddleware",
]

ROOT_URLCONF = "batak_site.urls"
ASGI_APPLICATION = "batak_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# On the internet

on_loopback = set(ALLOWED_HOSTS) <= set(loopback)
# PostgreSQL under a name that others can reach is taken for a real site, unless it says otherwise.
is_public = bool(env.str("DATABASE_URL", default="")) and not on_loopback
HTTPS = env.bool("BATAK_HTTPS") if env.str("BATAK_HTTPS", default="") else is_public
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# These ask for HSTS on subdomains and for preload, which would bind the operator's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
if HTTPS and not env.str("SECRET_KEY", default=""):
    raise ImproperlyConfigured(f"A public site needs a SECRET_KEY. {HOW_TO_MAKE_A_KEY}")

try:
    PROXIES = [ip_network(each.strip()) for each in env.list("BATAK_PROXIES", default=[])]
except ValueError as error:
    raise ImproperlyConfigured(f"BATAK_PROXIES lists addresses or networks: {error}.") from None

METRICS_TOKEN = env.str("BATAK_METRICS_TOKEN", default="")

# Besides the browsers' own.
PUSH_SERVICES = [
    each.strip().lower().rstrip("/") for each in env.list("BATAK_PUSH_SERVICES", default=[])
]
if not all(re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]+)?", each) for each in PUSH_SERVICES):
    raise ImproperlyConfigured(
        "BATAK_PUSH_SERVICES lists origins, such as https://push.example.org."
    )

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"] if IN_CHECKOUT else [],  # A wheel has them in batak_site.
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.site_settings",
                "game.tables.context.own_table",
                "game.moderation.context.open_cases",
                "game.push.context.login_mark",
                "game.lessons.progress.course",
            ],
        },
    },
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"  # filled as the site starts
STORAGES = {"staticfiles": {"BACKEND": "batak_site.bundling.BundlingStorage"}}
# The scripts' types are in comments, which a phone need not load.
SERVESTATIC_MINIFY = True
SERVESTATIC_ALLOW_ALL_ORIGINS = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

LANGUAGE_CODE = "tr"
LANGUAGES = [("tr", "Türkçe"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [BASE_DIR / "batak_site" / "locale"]
TIME_ZONE = "Europe/Istanbul"

# The database

DATABASES: dict[str, dict[str, Any]]
if database_url := env.str("DATABASE_URL", default=""):
    if not database_url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or postgresql://.")
    DATABASES = {"default": env.db_url_config(database_url, engine="batak_site.postgresql")}
    DATABASES["default"]["OPTIONS"] = {
        # Without these, a server that vanishes from the network is awaited for many minutes.
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,
        "prepare_threshold": 0,  # for a move's statements, the only ones that the server binds
        **DATABASES["default"].get("OPTIONS", {}),
        "pool": {
            "min_size": 2,
            "max_size": 12,
            "timeout": 10,
            # Try every second for ever, and not at intervals that double for five minutes.
            "reconnect_timeout": 1,
            "reconnect_failed": lambda pool: pool.check(),
        },
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "batak_site.sqlite",
            "NAME": DATA_DIR / "batak.sqlite3",
            "CONN_MAX_AGE": 5,
            "OPTIONS": {
                # A backup copies free pages too, so what is deleted must not linger in them.
                "init_command": "PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON",
                # A transaction waits for the write lock at its start, and never fails midway.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
            # In memory, the tests' threads would not lock as they do on a file.
            "TEST": {"NAME": DATA_DIR / "test.sqlite3"},
        },
    }

# Sockets, tasks and the cache

BROADCAST: dict[str, Any]
CACHES: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float]
if redis_url := env.str("REDIS_URL", default=""):
    if not redis_url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")
    patience = {
        "socket_connect_timeout": 2,
        "socket_timeout": 2,
    }  # By default, redis-py has no end.
    BROADCAST = {
        "BACKEND": "batak_site.broadcast.RedisBroadcast",
        "OPTIONS": {"url": redis_url, **patience},
    }
    # Rate limits live in the cache, so all processes must share it.
    CACHES = {
        "default": {
            "BACKEND": "batak_site.cache.RedisOrLocalCache",
            "LOCATION": redis_url,
            "OPTIONS": patience,
        },
    }
    CELERY_BROKER_URL = redis_url
    if redis_url.startswith("rediss://"):  # Unlike redis-py, kombu would accept any certificate.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    # Whatever the publishing policy says, kombu would first try for seconds to connect.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, **patience}
else:
    BROADCAST = {"BACKEND": "game.sockets.broadcast.Broadcast"}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},  # At 300, a few logins would push out a limit.
        },
    }
    CELERY_BROKER_URL = "memory://localhost/"
    # At their defaults, these two make an alarm more than half a second late.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
    CELERY_WORKER_TIMER_PRECISION = 0.05

# In the process, so that no page's text outlives the release that wrote it.
CACHES["template_fragments"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "template_fragments",
    "OPTIONS": {"MAX_ENTRIES": 1000},
}

CELERY_WORKER_POOL = "threads"  # Prefork would reopen the database pool around every task.
CELERY_WORKER_CONCURRENCY = 4
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # No limit: at a limit, a thread pool stalls for seconds.
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # A move must not wait for the broker; the sweep makes up for it.
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    "celery": {},
    "bots": {"routing_key": "bots"},
    "reviews": {"routing_key": "reviews"},
}
CELERY_WORKER_CONSUMER = "batak_site.running.reconnecting:Consumer"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Unset, it warns at each loss.
CELERY_BEAT_SCHEDULER = "batak_site.running.reconnecting:Scheduler"

# Accounts

SESSION_ENGINE = "accounts.sessions"
AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}"}
    for name in (
        "MinimumLengthValidator",
        "CommonPasswordValidator",
        "NumericPasswordValidator",
        "UserAttributeSimilarityValidator",
    )
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

try:
    mail = env.email_url_config(env.str("EMAIL_URL", default="") or "consolemail://")
except ValueError:  # Its text would show a part of the password.
    raise ImproperlyConfigured(
        "EMAIL_URL cannot be read. In its password, write / as %2F, ? as %3F and # as %23."
    ) from None
prints_mail = mail["EMAIL_BACKEND"] == env.EMAIL_SCHEMES["consolemail"]
# A printed link opens an account to whoever reads the log, so only a site on loopback prints any.
SENDS_MAIL = on_loopback or not prints_mail
if not SENDS_MAIL:
    mail["EMAIL_BACKEND"] = env.EMAIL_SCHEMES["dummymail"]
elif mail["EMAIL_BACKEND"] == env.EMAIL_SCHEMES["smtp"]:
    mail["EMAIL_BACKEND"] = "accounts.smtp.EmailBackend"
if mail["EMAIL_PORT"] == 465:  # It speaks TLS from the first byte; smtps:// would mean STARTTLS.
    mail |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
vars().update(mail)
EMAIL_TIMEOUT = 10
# Where it has no name before the address, mail goes out under the site's.
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", default="")
if not DEFAULT_FROM_EMAIL:
    domains = [host.lstrip(".") for host in ALLOWED_HOSTS if re.search(r"\.[a-z]", host.lower())]
    if "@" in (mail_login := mail["EMAIL_HOST_USER"] or ""):
        DEFAULT_FROM_EMAIL = mail_login
    elif domains:
        DEFAULT_FROM_EMAIL = f"batak@{domains[0].removeprefix('www.')}"
    elif is_public and not prints_mail:
        raise ImproperlyConfigured("With EMAIL_URL, a public site needs a DEFAULT_FROM_EMAIL.")
    else:
        DEFAULT_FROM_EMAIL = "batak@localhost"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "add_email": "accounts.forms.ChangeAddressForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "confirm_login_code": "accounts.codes.CodeForm",
    "confirm_reauthentication_code": "accounts.codes.CodeForm",
    "login": "accounts.forms.LoginForm",
    "request_login_code": "accounts.codes.RequestLoginCodeForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "signup": "accounts.forms.SignupForm",
}
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # Our views do it, for all but guests.
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]  # at most
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 15 * 60
ACCOUNT_LOGIN_BY_CODE_MAX_ATTEMPTS = 5
ACCOUNT_EMAIL_VERIFICATION = (
    "none" if not SENDS_MAIL else "optional" if prints_mail else "mandatory"
)
ACCOUNT_EMAIL_CONFIRMATION_EXPIRE_DAYS = 1  # Then an unconfirmed name is free again.
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Django's token is tied to the member's own address; allauth's, to those asked for as well.
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "django.contrib.auth.tokens.PasswordResetTokenGenerator"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "code", "mfa"]
ACCOUNT_RATE_LIMITS = {
    # A mobile network puts thousands of people behind one address.
    "signup": "300/5m/ip",
    "login": "300/5m/ip",
    "request_login_code": "300/5m/ip,3/5m/key",
    "login_failed": "60/m/ip",  # The adapter counts those for one account,
    "confirm_email": None,  # and the mails to one address.
}

MFA_ADAPTER = "accounts.passkeys.MFAAdapter"
MFA_FORMS = {
    "activate_totp": "accounts.code_forms.ActivateTOTPForm",
    "authenticate": "accounts.code_forms.AuthenticateForm",
    "reauthenticate": "accounts.code_forms.ReauthenticateForm",
    "add_webauthn": "accounts.passkeys.AddForm",
    "authenticate_webauthn": "accounts.passkeys.AuthenticateForm",
    "login_webauthn": "accounts.passkeys.LoginForm",
    "reauthenticate_webauthn": "accounts.passkeys.ReauthenticateForm",
    "signup_webauthn": "accounts.passkeys.SignupForm",
}
MFA_SUPPORTED_TYPES = ["webauthn", "totp", "recovery_codes"]
# Or a site without mail could have no passkeys, and nobody with one could change their address.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_RATE_LIMITS = {"webauthn_login": "300/5m/ip"}
MFA_TOTP_TOLERANCE = 1
STAFF_NEED_SECOND_FACTOR = not on_loopback

SOCIALACCOUNT_ADAPTER = "accounts.social.SocialAccountAdapter"
SOCIALACCOUNT_FORMS = {
    "disconnect": "accounts.social.DisconnectForm",
    "signup": "accounts.social.SignupForm",
}
SOCIALACCOUNT_AUTO_SIGNUP = False  # A newcomer chooses a name.
SOCIALACCOUNT_EMAIL_AUTHENTICATION_AUTO_CONNECT = True
SOCIALACCOUNT_PROVIDERS = login_providers.configured(env)
# A browser holds a form's redirect to this rule too.
CONTENT_SECURITY_POLICY["DIRECTIVES"]["form-action"] += login_providers.origins(
    SOCIALACCOUNT_PROVIDERS
)

SENTRY_DSN = env.str("SENTRY_DSN", default="").strip()
if SENTRY_DSN and not re.fullmatch(r"https?://\w+(:\w*)?@[^/@\s]+(/\S*)?/\d+", SENTRY_DSN):
    raise ImproperlyConfigured("SENTRY_DSN must look like https://KEY@HOST/PROJECT_NUMBER.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"traces": {"()": "batak_site.errors.TracesOnlyForBugs"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["traces"]},
        "trouble": {"class": "game.trouble.handler.TroubleHandler"},
    },
    # In this order, since the console's filter takes an outage's exception off the record.
    "root": {"handlers": ["trouble", "console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "psycopg.pool": {"level": "ERROR"},  # It would report an outage many times a second.
    },
}
