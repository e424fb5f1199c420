from django.utils.translation import gettext as _

from accounts.models import Sanction
from game.inbox.notices import NoticeKind


class ReportUpheld(NoticeKind, tag="report_upheld"):
    """What was done is between staff and the other member."""

    def words(self, name: str) -> str:
        return _("Staff have acted on a report of yours. Thank you for telling us.")


class ReportDismissed(NoticeKind, tag="report_dismissed"):
    def words(self, name: str) -> str:
        return _("Staff have looked at a report of yours, and found no cause to act.")


class CaseWaits(NoticeKind, tag="case_waits"):
    call_topic = "report"

    def words(self, name: str) -> str:
        return _("A report or an appeal is waiting for a moderator.")


class AppealAnswered(NoticeKind, tag="appeal_answered"):
    granted: bool
    another_holds: bool = False

    def words(self, name: str) -> str:
        if not self.granted:
            return _about(name, _("Your appeal was rejected. You can read why."))
        if self.another_holds:
            return _about(name, _("Your appeal was granted, but another sanction still holds."))
        return _about(name, _("Your appeal was granted, and the sanction is lifted."))


class SanctionLifted(NoticeKind, tag="sanction_lifted"):
    sanction: str  # its kind
    another_holds: bool

    def words(self, name: str) -> str:
        if self.another_holds:
            said = _("Staff have lifted a sanction (%(kind)s), but another still holds.")
        else:
            said = _("Staff have lifted a sanction (%(kind)s).")
        return _about(name, said % {"kind": Sanction.Kind(self.sanction).label})


class BotAccountSanctioned(NoticeKind, tag="program_sanctioned"):
    sanction: str  # its kind

    def words(self, name: str) -> str:
        said = _("Staff have given your bot a sanction (%(kind)s). You can read why, and appeal.")
        return _about(name, said % {"kind": Sanction.Kind(self.sanction).label})


def _about(bot_name: str, sentence: str) -> str:
    return f"{bot_name}: {sentence}" if bot_name else sentence
