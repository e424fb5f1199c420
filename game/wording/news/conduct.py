from django.utils.translation import gettext as _

from game.wording.news import News


class ReportUpheld(News, tag="report_upheld"):
    """What was done is between staff and the other member."""

    def words(self, name: str) -> str:
        return _("Staff have acted on a report of yours. Thank you for telling us.")


class ReportDismissed(News, tag="report_dismissed"):
    def words(self, name: str) -> str:
        return _("Staff have looked at a report of yours, and found no cause to act.")


class AppealAnswered(News, tag="appeal_answered"):
    granted: bool

    def words(self, name: str) -> str:
        if self.granted:
            return _("Your appeal was granted, and the sanction is lifted.")
        return _("Your appeal was rejected. You can read why.")
