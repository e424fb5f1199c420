"""Putting a tournament or a club on the public list, and staff's taking it off.

Each function is for one whose row is locked, and which its caller saves.
"""

from accounts.actions import staff
from accounts.models import Deed, Member
from accounts.models.words import word_filter
from game.moderation.actions import reports
from game.refusals import RefusedError
from game.tournaments.actions.lifecycle import TournamentReason
from game.tournaments.models import Listable


def screen(entry: Listable, editor: Member) -> None:
    """After a change by `editor`, whose row is locked. Staff look at a name that may be abuse."""
    if not entry.is_listed:
        return
    if entry.kept_off_list:
        raise RefusedError(TournamentReason.KEPT_OFF_LIST)
    if entry.named_by == editor and word_filter().suspects_name(entry.name):
        reports.file_title(editor, entry.name, entry.get_absolute_url())


def keep_off(entry: Listable, moderator: Member, in_charge: Member | None, *, off: bool) -> None:
    """Once staff allow it again, whether to list it is for whoever runs it to say."""
    if in_charge and entry.kept_off_list != off:
        staff.require_authority(moderator, in_charge)
        staff.log(
            moderator, Deed.DELIST if off else Deed.RELIST, in_charge, entry.get_absolute_url()
        )
        entry.kept_off_list, entry.is_listed = off, False
