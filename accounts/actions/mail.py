"""No page waits for the mail server. A mail is stored, and a task sends it, or tries again."""

import logging
from datetime import timedelta
from email.utils import parseaddr, quote

from allauth.account.adapter import get_adapter
from celery import current_app
from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils import timezone, translation
from kombu.exceptions import OperationalError
from redis import RedisError

from accounts import smtp
from accounts.models import Member, OutgoingEmail, SiteSettings

logger = logging.getLogger(__name__)

# It doubles with each try. The first is longer than a try can take, so none overlap.
FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
MOST_TRIES = 30  # over a little more than a day, by when a daily quota is renewed

_SMTP = "accounts.smtp.EmailBackend"


def post(message: EmailMessage) -> None:
    if settings.EMAIL_BACKEND != _SMTP:  # The console is never down.
        message.from_email = _sender()
        message.send()
        return
    for address in message.to:
        OutgoingEmail.objects.create(
            address=address, subject=str(message.subject), body=str(message.body)
        )
    transaction.on_commit(_wake_sender)


def tell(member: Member, template_prefix: str, **context: object) -> None:
    """In their own language, and only at an address that they have confirmed."""
    if member.has_confirmed_address:
        with translation.override(member.reading_language):
            context["user"] = member
            post(get_adapter().render_mail(template_prefix, member.email, context))


def send_due() -> None:
    while email := _claim():
        try:
            EmailMessage(email.subject, email.body, _sender(), [email.address]).send()
        except (OSError, ValueError) as error:  # smtplib's errors are OSErrors too.
            giving_up = email.tries == MOST_TRIES or smtp.is_unknown_address(error)
            outcome = "was given up" if giving_up else "will be tried again"
            logger.warning("Mail %s %s: %s", email.pk, outcome, smtp.reason(error, email.address))
            if not giving_up:
                continue
        email.delete()


@transaction.atomic
def _claim() -> OutgoingEmail | None:
    """Its next try is set before this one, so a sender that dies loses nothing."""
    now = timezone.now()
    due = OutgoingEmail.objects.filter(due_at__lte=now).order_by("tries", "pk")
    if email := due.select_for_update(skip_locked=True).first():
        email.due_at = now + min(FIRST_RETRY * 2**email.tries, LONGEST_RETRY)
        email.tries = min(email.tries + 1, MOST_TRIES)
        email.save()
    return email


def _sender() -> str:
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    if name:
        return str(settings.DEFAULT_FROM_EMAIL)
    return f'"{quote(SiteSettings.cached().name)}" <{address}>'


def _wake_sender() -> None:
    try:  # By name, because tasks call actions and never the other way round.
        current_app.send_task("accounts.tasks.send_mail", eta=timezone.now(), ignore_result=True)
    except (OperationalError, RedisError) as error:
        logger.warning("A mail waits for the next round, since the broker is away: %s", error)
