from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class ModerationReason(TextChoices):
    NOTHING_TO_REPORT = "nothing_to_report", _("That message or player is no longer here.")
    TOO_MANY_REPORTS = (
        "too_many_reports",
        _("You can make %(most)s reports in an hour. Try again later."),
    )
    ALREADY_JUDGED = "already_judged", _("Another moderator has just closed this report.")
    ALREADY_REVIEWED = (
        "already_reviewed",
        _("Staff have already looked at your report of this message."),
    )
    ALREADY_OPEN = "already_open", _("A report about the same thing is already open.")
    ALREADY_DONE = "already_done", _("That had been done already, so nothing changed.")
    NO_APPEAL = "no_appeal", _("You have appealed this already, or it has ended.")
    OWN_SANCTION = (
        "own_sanction",
        _("You gave this sanction, so another moderator answers its appeal."),
    )
    NO_OWN_NAME = "no_own_name", _("This player has no name of their own to take away.")
    NAME_TAKEN = "name_taken", _("Another member has that name now.")
