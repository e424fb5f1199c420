"""Settings come from the environment, and none is required. docs/running.md lists them."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import environ
from celery.schedules import crontab
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject

from batak_site.secret_key import stored_key

env = environ.Env()

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("BATAK_DATA_DIR", default="") or BASE_DIR / "data").resolve()
with suppress(OSError):  # The referee stores nothing, and runs from a read-only copy too.
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
CACHE_DIR = Path(env.str("BATAK_CACHE_DIR", default="") or DATA_DIR / "cache").resolve()
PRELOAD_SEARCH = env.bool("BATAK_PRELOAD_SEARCH", default=True)

DEBUG = env.bool("BATAK_DEBUG", default=False)
SECRET_KEY = env.str("SECRET_KEY", default="") or SimpleLazyObject(lambda: stored_key(DATA_DIR))
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])

TIME_SCALE = env.float("BATAK_TIME_SCALE", default=1)
if not 0 < TIME_SCALE <= 1000:
    raise ImproperlyConfigured("BATAK_TIME_SCALE must be above 0 and at most 1000.")

CHAT_RETENTION_DAYS = env.int("BATAK_CHAT_RETENTION_DAYS", default=90)
if CHAT_RETENTION_DAYS < 1:
    raise ImproperlyConfigured("BATAK_CHAT_RETENTION_DAYS must be at least 1.")

# Who runs this site, for the privacy page and the terms.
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
    "django_htmx",
    "pgtrigger",
    "servestatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "batak_site.compression.compress_static_files",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.BanNoticeMiddleware",
]

ROOT_URLCONF = "batak_site.urls"
ASGI_APPLICATION = "batak_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "game.views.context.own_table",
            ],
        },
    },
]

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True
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
    DATABASES = {"default": {**env.db_url_config(database_url), "CONN_HEALTH_CHECKS": True}}
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 12}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "batak.sqlite3",
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode = WAL",
                # A transaction waits for the write lock at its start, and never fails midway.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
            # In memory, the tests' threads would not lock as they do on a file.
            "TEST": {"NAME": DATA_DIR / "test.sqlite3"},
        },
    }

# Sockets, tasks and the cache

CHANNEL_LAYERS: dict[str, dict[str, Any]]
if redis_url := env.str("REDIS_URL", default=""):
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [redis_url]},
        },
    }
    # allauth's rate limits live in the cache, so all processes must share it.
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": redis_url,
        },
    }
    CELERY_BROKER_URL = redis_url
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "batak_site.layers.InProcessChannelLayer"}}
    CELERY_BROKER_URL = "memory://localhost/"
    # At their defaults, these two make an alarm more than half a second late.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
    CELERY_WORKER_TIMER_PRECISION = 0.05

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
CELERY_TASK_ROUTES = {
    "game.tasks.move_bot": {"queue": "bots"},
    "game.tasks.give_hint": {"queue": "bots"},
    "game.tasks.advance_reviews": {"queue": "reviews"},
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # Keeps no file.
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "game.tasks.sweep", "schedule": 2, "options": {"expires": 2}},
    "reviews": {"task": "game.tasks.advance_reviews", "schedule": 5, "options": {"expires": 5}},
    "purge_chat": {"task": "game.tasks.purge_chat", "schedule": crontab(minute=30)},
}

# Accounts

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

email_url = env.str("EMAIL_URL", default="")
vars().update(env.email_url_config(email_url or "consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", default="Batak <batak@localhost>")

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "change_password": "accounts.forms.ChangePasswordForm",
    "login": "accounts.forms.LoginForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
    "signup": "accounts.forms.SignupForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if email_url else "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Batak: "
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_RATE_LIMITS = {"export_data": "5/h/user", "check_record": "20/m/ip"}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}},
}
