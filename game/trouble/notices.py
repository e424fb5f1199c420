from django.utils.translation import gettext as _

from game.inbox.notices import NoticeKind


class TroubleUnmailed(NoticeKind, tag="trouble_unmailed"):
    def words(self, name: str) -> str:
        return _("The site has had trouble, and could not mail you about it.")
