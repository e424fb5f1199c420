from django.utils.translation import gettext as _

from game.inbox.notices import NoticeKind


class Repaid(NoticeKind, tag="repaid"):
    def words(self, name: str) -> str:
        return _("Someone cheated at your table. We have given back the gold and rating you lost.")
