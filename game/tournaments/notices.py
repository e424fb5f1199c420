from typing import Literal

from django.utils.translation import gettext, gettext_lazy

from game.inbox.notices import NoticeKind


class RoundBegun(NoticeKind, tag="round_begun"):
    round: int
    table: int

    button = gettext_lazy("Go to your table")
    text = gettext_lazy("Round %(round)s has begun. You play at table %(table)s.")


class TournamentMoved(NoticeKind, tag="tournament_moved"):
    text = gettext_lazy("A tournament that you have joined has a new date or time.")


class TournamentCalledOff(NoticeKind, tag="tournament_called_off"):
    text = gettext_lazy("A tournament that you had joined has been called off.")


class TournamentEnded(NoticeKind, tag="tournament_ended"):
    mid_round: bool

    button = gettext_lazy("Standings")

    def words(self, name: str) -> str:
        if self.mid_round:
            return gettext("The tournament has been ended. This round does not count.")
        return gettext("The tournament has ended early, with the rounds so far.")


class LastRoundChanged(NoticeKind, tag="last_round_changed"):
    round: int

    text = gettext_lazy("The tournament will end with round %(round)s.")


class EntryChanged(NoticeKind, tag="entry_changed"):
    change: Literal["removed", "taken_back", "replaced", "substitute"]

    def words(self, name: str) -> str:
        return {
            "removed": gettext("You have been taken out of the tournament."),
            "taken_back": gettext("You have been taken back into the tournament."),
            "replaced": gettext("The organiser has given your place to a substitute."),
            "substitute": gettext("From the next round you have another's place and points."),
        }[self.change]


class TournamentHandedOver(NoticeKind, tag="tournament_handed_over"):
    text = gettext_lazy("You are now the organiser of a tournament, and start its rounds.")


class StartsSoon(NoticeKind, tag="starts_soon"):
    time: str

    call_topic = "tournament"
    text = gettext_lazy("The evening tournament starts at %(time)s. Be on the site by then.")


class EveningBegun(NoticeKind, tag="evening_begun"):
    call_topic = "tournament"
    text = gettext_lazy("The evening tournament has begun. You can still join from the next round.")
