"""Sends a real mail, at once and not through the queue, so that the server's answer is seen."""

import smtplib
import socket
import ssl

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext_lazy as _

from accounts import smtp
from game.operations.problems import ProblemError


def send_test(recipient: str) -> None:
    body = "`batak doctor` sent this. If it is not in your spam folder, your site's mail works.\n"
    try:
        EmailMessage("A test mail from your Batak site", body, to=[recipient]).send()
    except (OSError, ValueError) as error:  # smtplib's errors are OSErrors too.
        raise ProblemError(
            _cure(error),
            server=f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT or smtplib.SMTP_PORT}",
            login=settings.EMAIL_HOST_USER,
            sender=settings.DEFAULT_FROM_EMAIL,
            recipient=recipient,
            error=smtp.reason(error, recipient).rstrip("."),
        ) from None


def _cure(error: Exception) -> object:
    match error:
        case smtplib.SMTPAuthenticationError():
            return _(
                "The mail server {server} refuses the password of {login} ({error}). "
                "Correct it in EMAIL_URL."
            )
        case socket.gaierror():
            return _("The mail server {server} is not known. Correct its name in EMAIL_URL.")
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return _(
                "There is no safe connection to the mail server {server} ({error}). In EMAIL_URL, "
                "use the name on its certificate, and smtp+tls:// with port 587 or 465."
            )
        case (
            smtplib.SMTPSenderRefused() | smtplib.SMTPRecipientsRefused() | smtplib.SMTPDataError()
        ):
            return _(
                "The mail server {server} refuses a mail from {sender} to {recipient} ({error}). "
                "Check the login in EMAIL_URL, and that it may send as DEFAULT_FROM_EMAIL."
            )
    return _(
        "No mail can be sent through {server} ({error}). Check the host and the port in EMAIL_URL. "
        "Some hosting firms block mail ports until you ask."
    )
