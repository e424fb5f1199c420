from django.utils.translation import gettext

from game.inbox.notices import NoticeKind
from ledger.templatetags.numbers import grouped


class ChallengePlayed(NoticeKind, tag="challenge_played"):
    theirs: int
    yours: int

    def words(self, name: str) -> str:
        return gettext("%(name)s took up your challenge: %(theirs)s points to your %(yours)s.") % {
            "name": name,
            "theirs": grouped(self.theirs),
            "yours": grouped(self.yours),
        }
