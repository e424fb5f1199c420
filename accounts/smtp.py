"""Logging in to a mail server, and what its refusals mean."""

import re
import smtplib
from base64 import b64encode

from django.core.mail.backends import smtp

_GO_ON, _LOGGED_IN = 334, 235

# RFC 3463's codes for a bad destination, and the words of servers that give no such code.
_UNKNOWN_ADDRESS = re.compile(
    r"\b5\.1\.(1|2|3|6|10)\b|(no such|unknown) (user|mailbox|recipient)|user unknown", re.IGNORECASE
)


class _Connection(smtplib.SMTP):
    def login(
        self, user: str, password: str, *, initial_response_ok: bool = True
    ) -> tuple[int, bytes]:
        """smtplib knows only ASCII here, though RFC 4616 asks for UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            mechanism, answers = "PLAIN", [f"\0{user}\0{password}"]
        else:
            mechanism, answers = "LOGIN", [user, password]
        code, reply = self.docmd("AUTH", mechanism)
        while code == _GO_ON and answers:
            code, reply = self.docmd(b64encode(answers.pop(0).encode()).decode())
        if code != _LOGGED_IN:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _ConnectionOverTLS(_Connection, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _ConnectionOverTLS if self.use_ssl else _Connection


def is_unknown_address(error: Exception) -> bool:
    """Servers also wait for the recipient before they refuse the sender, a relay or a quota."""
    if not isinstance(error, smtplib.SMTPRecipientsRefused):
        return False
    answer = _answer(error)
    is_permanent, is_of_the_sender = answer.startswith("5"), "sender" in answer.lower()
    return is_permanent and not is_of_the_sender and bool(_UNKNOWN_ADDRESS.search(answer))


def reason(error: Exception, recipient: str) -> str:
    """For the log, which names nobody."""
    answer = _answer(error)
    why = f"the mail server answered: {answer}" if answer else f"{type(error).__name__}: {error}"
    return re.sub(re.escape(recipient), "the recipient", why, flags=re.IGNORECASE)


def _answer(error: Exception) -> str:
    text: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, text)] = error.recipients.values()
    elif isinstance(error, smtplib.SMTPResponseException):
        code, text = error.smtp_code, error.smtp_error
    else:
        return ""
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    return " ".join([str(code), *words.split()])
