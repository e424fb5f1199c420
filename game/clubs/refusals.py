"""Why a request about a club is turned down."""

from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from game.refusals import RefusedError


class ClubReason(StrEnum):
    GONE = "gone"
    NOT_MANAGER = "not_manager"
    RUNS_TOO_MANY = "runs_too_many"
    JOINED_TOO_MANY = "joined_too_many"
    FULL = "full"
    UNWELCOME = "unwelcome"
    MANAGER_STAYS = "manager_stays"
    CANNOT_TAKE_OVER = "cannot_take_over"
    SEASON_FULL = "season_full"
    SEASON_EMPTY = "season_empty"
    HAS_A_CLUB = "has_a_club"
    SEASON_OVER = "season_over"
    HEIR_BANNED = "heir_banned"


class ClubRefusedError(RefusedError):
    @property
    def wording(self) -> str:
        return str(_MESSAGES[ClubReason(self.reason)])


_MESSAGES = {
    ClubReason.GONE: _("This club has closed."),
    ClubReason.NOT_MANAGER: _("Only the club's manager can do that."),
    ClubReason.RUNS_TOO_MANY: _("You can run %(most)s clubs. Hand one over, or close it, first."),
    ClubReason.JOINED_TOO_MANY: _("You can be in %(most)s clubs. Leave one first."),
    ClubReason.FULL: _("This club has %(most)s members, which is the most that a club can have."),
    ClubReason.UNWELCOME: _("You cannot join this club."),
    ClubReason.MANAGER_STAYS: _("A club needs its manager. Hand it over, or close it."),
    ClubReason.CANNOT_TAKE_OVER: _(
        "Choose a member of the club who runs fewer than %(most)s clubs."
    ),
    ClubReason.SEASON_FULL: _("A season has at most %(most)s evenings. Start a new season first."),
    ClubReason.SEASON_EMPTY: _("A season can end once one of its evenings has been played."),
    ClubReason.HAS_A_CLUB: _("That evening belongs to another club."),
    ClubReason.SEASON_OVER: _("That evening's season has ended, and its table stays as it is."),
    ClubReason.HEIR_BANNED: _("That member cannot take over at the moment. Choose another."),
}
