from datetime import timedelta

from allauth.account.adapter import get_adapter
from django.db import transaction
from django.db.models import TextChoices
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from accounts import budget, operator
from accounts.actions import mail, members
from accounts.models import Member
from accounts.rate_limits import HOUR, RateLimit
from game.contact.models import KEPT_FOR, Enquiry
from game.contact.notices import EnquiryAnswered, EnquiryCame
from game.inbox.actions import notify, notify_all
from game.refusals import RefusedError, TableReason

MOST_OPEN_OF_A_MEMBER = 5
MOST_OPEN_OF_STRANGERS = 200  # Their flood shuts out no member.
ANNOUNCED_EVERY = timedelta(hours=1)  # unless the operator has dealt with the last one

_FROM_A_NETWORK = RateLimit("enquiry", 5, HOUR)


class ContactReason(TextChoices):
    TOO_MANY = (
        "too_many_enquiries",
        _("You have written several times already. Please wait for an answer, or try again later."),
    )
    FULL = (
        "enquiries_full",
        _("Too many messages are waiting just now. Log in to write, or try again later."),
    )
    CLOSED = "enquiry_closed", _("That message has been dealt with already.")


@transaction.atomic
def write(member: Member | None, network: object, text: str, reply_to: str = "") -> None:
    """A banned member may write too. A form that is sent twice counts once."""
    if member and not members.lock_any(member):
        raise RefusedError(TableReason.LOGGED_OUT)
    waiting = Enquiry.objects.open()
    if waiting.filter(member=member, text=text, reply_to=reply_to).exists():
        return
    if member and waiting.filter(member=member).count() >= MOST_OPEN_OF_A_MEMBER:
        raise RefusedError(ContactReason.TOO_MANY)
    if member is None or member.is_guest:
        if waiting.of_strangers().count() >= MOST_OPEN_OF_STRANGERS:
            raise RefusedError(ContactReason.FULL)
        if not _FROM_A_NETWORK.take(network):
            raise RefusedError(ContactReason.TOO_MANY)
    lately = waiting.filter(was_announced=True, sent_at__gt=timezone.now() - ANNOUNCED_EVERY)
    enquiry = Enquiry.objects.create(
        member=member, text=text, reply_to=reply_to, was_announced=not lately.exists()
    )
    if enquiry.was_announced:
        _announce(enquiry)


def _announce(enquiry: Enquiry) -> None:
    """Without its text, of which no copy may outlast the writer's account."""
    readers = operator.accounts().values_list("pk", flat=True)
    notify_all(readers, EnquiryCame(), about=str(enquiry.pk), url=reverse("operating:enquiries"))
    if (mailbox := operator.mailbox()).addresses:
        with translation.override(mailbox.language):
            mail.post(get_adapter().render_mail("contact/came", list(mailbox.addresses), {}))


@transaction.atomic
def close(enquiry: Enquiry, answer: str = "") -> None:
    still_open = Enquiry.objects.open().filter(pk=enquiry.pk)
    if not still_open.update(answer=answer, closed_at=timezone.now()):
        raise RefusedError(ContactReason.CLOSED)
    if answer and enquiry.member:
        notify(enquiry.member, EnquiryAnswered(), about=str(enquiry.pk), url=reverse("contact"))
        mail.tell(enquiry.member, "contact/answered", answer=answer)


def close_those_of_strangers(up_to: int) -> None:
    """After a flood. One that came since the operator looked stays open."""
    Enquiry.objects.open().of_strangers().filter(pk__lte=up_to).update(closed_at=timezone.now())


def hand_over(guest: Member, member: Member) -> None:
    guest.enquiries.update(member=member)


def purge() -> None:
    budget.delete(Enquiry.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR))
