from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class ClubReason(TextChoices):
    GONE = "gone", _("This club has closed.")
    NOT_MANAGER = "not_manager", _("Only the club's manager can do that.")
    RUNS_TOO_MANY = (
        "runs_too_many",
        _("You can run %(most)s clubs. Hand one over, or close it, first."),
    )
    JOINED_TOO_MANY = "joined_too_many", _("You can be in %(most)s clubs. Leave one first.")
    FULL = "full", _("This club has %(most)s members, which is the most that a club can have.")
    UNWELCOME = "unwelcome", _("You cannot join this club.")
    MANAGER_STAYS = "manager_stays", _("A club needs its manager. Hand it over, or close it.")
    CANNOT_TAKE_OVER = (
        "cannot_take_over",
        _("Choose a member of the club who runs fewer than %(most)s clubs."),
    )
    SEASON_FULL = (
        "season_full",
        _("A season has at most %(most)s evenings. Start a new season first."),
    )
    SEASON_EMPTY = "season_empty", _("A season can end once one of its evenings has been played.")
    HAS_A_CLUB = "has_a_club", _("That evening belongs to another club.")
    SEASON_OVER = "season_over", _("That evening's season has ended, and its table stays as it is.")
    HEIR_BANNED = "heir_banned", _("That member cannot take over at the moment. Choose another.")
