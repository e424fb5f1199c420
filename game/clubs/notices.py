from django.utils.translation import gettext, gettext_lazy

from game.inbox.notices import NoticeKind


class EveningPlanned(NoticeKind, tag="evening_planned"):
    text = gettext_lazy("%(name)s has planned an evening at your club.")


class ClubHandedOver(NoticeKind, tag="club_handed_over"):
    text = gettext_lazy("You are now the manager of a club.")


class MembershipChanged(NoticeKind, tag="membership_changed"):
    is_removed: bool

    def words(self, name: str) -> str:
        if self.is_removed:
            return gettext("A club's manager has removed you from it.")
        return gettext("A club that had removed you lets you join again.")


class EveningTakenOut(NoticeKind, tag="evening_taken_out"):
    text = gettext_lazy("An evening that you played no longer counts in its club's season.")


class SeasonEnded(NoticeKind, tag="season_ended"):
    season: int

    def words(self, name: str) -> str:
        return gettext("Season %(number)s has ended at your club.") % {"number": self.season}


class ClubClosed(NoticeKind, tag="club_closed"):
    text = gettext_lazy("%(name)s has closed a club that you were in.")
