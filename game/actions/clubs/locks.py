"""For use in a transaction. Each gives the club as it is now."""

from accounts.models import Member
from game.models import Club
from game.wording.clubs import ClubReason, ClubRefusedError


def locked(club_id: int) -> Club:
    if club := Club.objects.select_for_update(no_key=True).filter(pk=club_id).first():
        return club
    raise ClubRefusedError(ClubReason.GONE)


def managed(club_id: int, manager: Member) -> Club:
    if (club := locked(club_id)).manager_id != manager.pk:
        raise ClubRefusedError(ClubReason.NOT_MANAGER)
    return club
