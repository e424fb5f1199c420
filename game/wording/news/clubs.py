from django.utils.translation import gettext

from game.wording.news import News


class EveningPlanned(News, tag="evening_planned"):
    def words(self, name: str) -> str:
        return gettext("%(name)s has planned an evening at your club.") % {"name": name}


class ClubHandedOver(News, tag="club_handed_over"):
    def words(self, name: str) -> str:
        return gettext("You are now the manager of a club.")
