from django.utils.translation import gettext, gettext_lazy

from game.wording.news import News


class RoundBegun(News, tag="round_begun"):
    round: int
    table: int

    button = gettext_lazy("Go to your table")

    def words(self, name: str) -> str:
        numbers = {"round": self.round, "table": self.table}
        return gettext("Round %(round)s has begun. You play at table %(table)s.") % numbers
