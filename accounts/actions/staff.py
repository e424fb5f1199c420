"""The staff log, staff's rights and the word filter. A deed is logged in its own transaction."""

from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import Group
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse

from accounts.abuse import Reach
from accounts.models import Deed, FilteredWord, FormerMember, Member, StaffAction


class AlreadyListedError(Exception):
    def __init__(self, listed: FilteredWord) -> None:
        super().__init__(listed.word)
        self.listed = listed


def log(
    staff: Member | None,
    deed: Deed,
    member: Member | FormerMember | None,
    detail: object = "",
    reason: str = "",
) -> None:
    member_id = member.pk if member else None
    StaffAction.objects.create(
        staff=staff, deed=deed, member_id=member_id, detail=str(detail), reason=reason
    )


def has_authority(staff: Member, member: Member | FormerMember) -> bool:
    return isinstance(member, FormerMember) or staff.may_judge(member)


def require_authority(staff: Member, member: Member | FormerMember) -> None:
    if not has_authority(staff, member):
        raise PermissionDenied


def hand_out_reset(staff: Member, member: Member) -> str:
    """Gives the path of the link that a site with a mail server would send."""
    require_authority(staff, member)
    log(staff, Deed.RESET_LINK, member)
    key = [user_pk_to_url_str(member), default_token_generator.make_token(member)]
    return reverse("account_reset_password_from_key", args=key)


@transaction.atomic
def list_word(staff: Member, word: str, reach: str) -> None:
    """Adding never weakens the filter: a listed word can only be given a wider reach."""
    rows = FilteredWord.objects.select_for_update()
    listed, is_new = rows.get_or_create(word=word, defaults={"reach": reach})
    if not is_new:
        if not Reach(reach).is_wider_than(Reach(listed.reach)):
            raise AlreadyListedError(listed)
        rows.filter(pk=listed.pk).update(reach=reach)
    log(staff, Deed.LIST_WORD, None, f"{word} ({reach})")


@transaction.atomic
def unlist_word(staff: Member, listed: FilteredWord) -> None:
    if FilteredWord.objects.filter(pk=listed.pk).delete()[0]:
        log(staff, Deed.UNLIST_WORD, None, f"{listed.word} ({listed.reach})")


@transaction.atomic
def set_membership(member: Member, group: Group, *, belongs: bool) -> None:
    """From the server's command line."""
    if belongs:
        member.groups.add(group)
    else:
        member.groups.remove(group)
    log(None, Deed.RIGHTS, member, f"{'+' if belongs else '−'}{group.name}")
