from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class TournamentReason(TextChoices):
    TOO_MANY_OPEN = (
        "too_many_open",
        _("A member can have %(most)s tournaments open. End one of yours first."),
    )
    NOT_ORGANISER = "not_organiser", _("Only the organiser can do that.")
    ENDED = "ended", _("This tournament has ended.")
    BEGUN = "begun", _("The settings cannot change once the first round has begun.")
    NO_ROUNDS_LEFT = "no_rounds_left", _("The last round has begun.")
    ROUND_UNDER_WAY = "round_under_way", _("That round has already begun.")
    TOO_FEW_PLAYERS = "too_few_players", _("A tournament needs at least %(least)s players.")
    ONE_TABLE = "one_table", _("The same cards need two tables, and so at least %(least)s players.")
    FULL = "full", _("All %(most)s places are taken.")
    MORE_HAVE_JOINED = "more_have_joined", _("%(count)s players have joined already.")
    UNWELCOME = "unwelcome", _("You cannot join this tournament.")
    NO_SUCH_PLAYER = "no_such_player", _("That player is not in this tournament.")
    HAS_PLAYED = "has_played", _("A substitute must be someone who has not played yet.")
    CANNOT_PAIR = (
        "cannot_pair",
        _("Only players without a partner can pair up, and a pair that has played stays."),
    )
    CANNOT_TAKE_OVER = (
        "cannot_take_over",
        _("Choose a member who has joined, and has fewer than %(most)s tournaments open."),
    )
    HEIR_BANNED = "heir_banned", _("That member cannot take over at the moment. Choose another.")
