"""Why a request about a tournament is turned down."""

from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from game.refusals import RefusedError


class TournamentReason(StrEnum):
    TOO_MANY_OPEN = "too_many_open"
    NOT_ORGANISER = "not_organiser"
    ENDED = "ended"
    BEGUN = "begun"
    NO_ROUNDS_LEFT = "no_rounds_left"
    ROUND_UNDER_WAY = "round_under_way"
    TOO_FEW_PLAYERS = "too_few_players"
    ONE_TABLE = "one_table"
    FULL = "full"
    MORE_HAVE_JOINED = "more_have_joined"
    UNWELCOME = "unwelcome"
    NO_SUCH_PLAYER = "no_such_player"
    HAS_PLAYED = "has_played"
    CANNOT_PAIR = "cannot_pair"
    CANNOT_TAKE_OVER = "cannot_take_over"
    HEIR_BANNED = "heir_banned"


class TournamentRefusedError(RefusedError):
    @property
    def wording(self) -> str:
        return str(_MESSAGES[TournamentReason(self.reason)])


_MESSAGES = {
    TournamentReason.TOO_MANY_OPEN: _(
        "A member can have %(most)s tournaments open. End one of yours first."
    ),
    TournamentReason.NOT_ORGANISER: _("Only the organiser can do that."),
    TournamentReason.ENDED: _("This tournament has ended."),
    TournamentReason.BEGUN: _("The settings cannot change once the first round has begun."),
    TournamentReason.NO_ROUNDS_LEFT: _("The last round has begun."),
    TournamentReason.ROUND_UNDER_WAY: _("That round has already begun."),
    TournamentReason.TOO_FEW_PLAYERS: _("A tournament needs at least %(least)s players."),
    TournamentReason.ONE_TABLE: _(
        "The same cards need two tables, and so at least %(least)s players."
    ),
    TournamentReason.FULL: _("All %(most)s places are taken."),
    TournamentReason.MORE_HAVE_JOINED: _("%(count)s players have joined already."),
    TournamentReason.UNWELCOME: _("You cannot join this tournament."),
    TournamentReason.NO_SUCH_PLAYER: _("That player is not in this tournament."),
    TournamentReason.HAS_PLAYED: _("A substitute must be someone who has not played yet."),
    TournamentReason.CANNOT_PAIR: _(
        "Only players without a partner can pair up, and a pair that has played stays."
    ),
    TournamentReason.CANNOT_TAKE_OVER: _(
        "Choose a member who has joined, and has fewer than %(most)s tournaments open."
    ),
    TournamentReason.HEIR_BANNED: _("That member cannot take over at the moment. Choose another."),
}
