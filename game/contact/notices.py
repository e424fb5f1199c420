from django.utils.translation import gettext as _

from game.inbox.notices import NoticeKind


class EnquiryCame(NoticeKind, tag="enquiry_came"):
    def words(self, name: str) -> str:
        return _("Someone has written to the operator.")


class EnquiryAnswered(NoticeKind, tag="enquiry_answered"):
    def words(self, name: str) -> str:
        return _("The operator has answered your message.")
