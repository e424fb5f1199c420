"""What a tournament's open pages wait for. Each topic is about its code."""

from collections.abc import Collection

from game.inbox.models import Notice
from game.sockets.watching import Topic, Values, Watch, members_of
from game.tables.models import Seat, Status
from game.tournaments.models import Tournament, TournamentQuerySet
from game.tournaments.notices import RoundBegun
from game.tournaments.scoreboard import Scoreboard
from game.tournaments.views.pages import arrivals_stamp


def version(watches: Collection[Watch]) -> Values:
    versions = {code: str(n) for code, n in _watched(watches).values_list("code", "version")}
    return {watch: versions.get(watch.about, "") for watch in watches}


def arrivals(watches: Collection[Watch]) -> Values:
    """What changes without a version. Only the organiser sees more than a visitor."""
    values = {}
    for tournament in _watched(watches):
        board, organiser_id = Scoreboard(tournament), tournament.organiser_id
        public, whole = arrivals_stamp(board, None), arrivals_stamp(board, organiser_id)
        for watch in watches:
            if watch.about == tournament.code:
                values[watch] = whole if watch.member_id == organiser_id else public
    return values


def seat(watches: Collection[Watch]) -> Values:
    """The address of the member's table in the round under way, if they have yet to come to it."""
    called = Notice.objects.telling(RoundBegun).unread()
    called = called.filter(member__pk__among=members_of(watches))
    seats = Seat.objects.filter(member__in=called.values("member"), table__status=Status.PLAYING)
    tables = {each.member_id: each.table for each in seats.select_related("table")}
    return {
        watch: table.get_absolute_url()
        for watch in watches
        if (table := tables.get(watch.member_id))
        and table.competition_url.endswith(f"/{watch.about}/")
    }


def _watched(watches: Collection[Watch]) -> TournamentQuerySet:
    return Tournament.objects.filter(code__among={watch.about for watch in watches})


TOPICS = {
    "tournament": Topic(version, every=1, for_visitors=True),
    "arrivals": Topic(arrivals, every=10, for_visitors=True),
    "seat": Topic(seat, every=2),
}
