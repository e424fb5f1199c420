"""Telling the operator, by ways that need neither the database nor the queue of mail."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.db import Error as DatabaseError
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext

from accounts import operator
from accounts.models import SiteSettings
from game.inbox.actions import notify_all
from game.trouble import journal
from game.trouble.causes import Cause
from game.trouble.journal import Trouble
from game.trouble.notices import TroubleUnmailed

logger = logging.getLogger(__name__)

MAILS_IN_AN_HOUR = 10  # Further causes wait, and then go in one mail.
RETRY_AFTER = timedelta(minutes=2)  # longer than a try can take


def report(seen: Mapping[Cause, int]) -> None:
    with journal.opened() as noted:
        for cause, count in seen.items():
            noted.note(cause, count)
    mail_news()
    if settings.SENTRY_DSN:
        from game.trouble import sentry  # Nobody pays for this import until there is an error.

        sentry.send(seen)


def mail_news() -> None:
    """All the causes that the operator has not been told of, in one mail."""
    while settings.SENDS_MAIL and (due := _claim()):
        mailbox = refresh_mailbox()
        if not (mailbox.addresses and _send(due, mailbox)):
            return
        with journal.opened() as noted:
            noted.tried_at = None
            noted.mails_at.append(now := timezone.now())
            for key in {each.cause.key for each in due} & noted.troubles.keys():
                noted.troubles[key].mailed_at = now


def refresh_mailbox() -> operator.Mailbox:
    """The journal keeps a copy, for when the database is away."""
    current = None
    with suppress(DatabaseError):
        current = operator.mailbox()
    with journal.opened() as noted:
        noted.mailbox = current or noted.mailbox
        return noted.mailbox or operator.Mailbox.of(SiteSettings(), [])


def notify_of_unmailed() -> None:
    """Where mail does not get through, the operator's inbox does."""
    with journal.opened() as noted:
        times = [each.due_since for each in noted.unmailed()]
    if newest := max((at for at in times if at <= timezone.now() - RETRY_AFTER), default=None):
        notify_all(
            operator.accounts().values_list("pk", flat=True),
            TroubleUnmailed(),
            about=newest.isoformat(),
            url=reverse("operating:trouble"),
            alert_for=timedelta(days=1),
        )


def _claim() -> list[Trouble]:
    """The try is noted before it is made, so that no other process makes it too."""
    now = timezone.now()
    with journal.opened() as noted:
        noted.mails_at = [at for at in noted.mails_at if abs(now - at) < timedelta(hours=1)]
        is_too_soon = noted.tried_at and abs(now - noted.tried_at) < RETRY_AFTER
        if is_too_soon or len(noted.mails_at) >= MAILS_IN_AN_HOUR:
            return []
        if due := noted.unmailed():
            noted.tried_at = now
        return due


def _send(due: list[Trouble], mailbox: operator.Mailbox) -> bool:
    """The cache holds back what another machine has mailed."""
    news = [each for each in due if cache.add(_cache_key(each), True, each.seconds_until_again)]
    if not news:
        return True
    with translation.override(mailbox.language):
        subject = f"{mailbox.site_name}: {gettext(news[0].cause.title)}"
        subject += f" (+{len(news) - 1})" if news[1:] else ""
        body = render_to_string("trouble/mail.txt", {"troubles": news})
    try:
        EmailMessage(subject, body, to=mailbox.addresses).send()
    except (OSError, ValueError) as error:
        logger.warning("The operator could not be mailed: %s", type(error).__name__)
        cache.delete_many(map(_cache_key, news))
        return False
    return True


def _cache_key(trouble: Trouble) -> str:
    return f"trouble:{trouble.cause.key}"
