"""A member's name changes, and every open table that shows it follows."""

from django.db import transaction
from django.utils import timezone

from accounts.actions import renaming
from accounts.models import Member, Sanction
from game.moderation.actions import reports
from game.moderation.refusals import ModerationReason
from game.refusals import RefusedError
from game.sockets import announce
from game.tables.actions import entry, lifecycle
from game.tables.models import Status, Table


def take_away(staff: Member, member: Member, reason: str) -> Sanction:
    """Under the member's lock."""
    member.refresh_from_db()
    if member.is_guest or renaming.has_stand_in(member):
        raise RefusedError(ModerationReason.NO_OWN_NAME)
    given = renaming.take_away(staff, member, reason)
    show_new_name(member)
    return given


def give_back(member: Member, taken: Sanction) -> None:
    """Under their lock, before `taken` is lifted. One who has chosen since may choose again."""
    member.refresh_from_db()
    renaming.release(taken.old_name)
    if not (renaming.has_stand_in(member) and _rename(member, taken.old_name)):
        renaming.allow_choice(member, taken)


@transaction.atomic
def choose(member: Member, name: str) -> None:
    """In place of the one that staff took away."""
    entry.lock_member(member)
    member.refresh_from_db()
    if not renaming.may_choose(member):
        raise RefusedError(ModerationReason.ALREADY_DONE)
    if not _rename(member, name):
        raise RefusedError(ModerationReason.NAME_TAKEN)
    reports.screen_name(member)
    announce.member_changed(member)


def _rename(member: Member, name: str) -> bool:
    if not renaming.set_name(member, name):
        return False
    member.sanctions.running().filter(kind=Sanction.Kind.RENAME).update(until=timezone.now())
    show_new_name(member)
    return True


def show_new_name(member: Member) -> None:
    """After the commit: a new name locks the member's key, which a last move may be waiting for."""

    def show() -> None:
        tables = Table.objects.exclude(status=Status.CLOSED).only("code")
        for table in tables.filter(seats__member=member).union(
            tables.filter(next_up=member),
            tables.filter(match__players__member=member),
            tables.filter(lines__member=member),
        ):
            with lifecycle.changing(table.pk):
                pass  # Its frame has the names, and is sent again only with a new version.
            announce.speakers_changed(table)

    transaction.on_commit(show, robust=True)
