from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.append_only import AppendOnly
from accounts.models.members import Member


class Deed(models.TextChoices):
    DISMISS = "dismiss", _("Dismissed a report")
    REOPEN = "reopen", _("Reopened a report")
    DELETE = "delete", _("Deleted a message")
    RESTORE = "restore", _("Restored a message")
    WARN = "warn", _("Gave a warning")
    MUTE = "mute", _("Gave a chat ban")
    BAN = "ban", _("Gave a ban")
    LIFT = "lift", _("Lifted a sanction")
    RENAME = "rename", _("Took a name away")
    GRANT = "grant", _("Granted an appeal")
    REJECT = "reject", _("Rejected an appeal")
    INVESTIGATE = "investigate", _("Opened a report about a ring")
    OFF_BOARDS = "off_boards", _("Took a member off the boards")
    ON_BOARDS = "on_boards", _("Put a member back on the boards")
    RECLAIM = "reclaim", _("Took back a cheat's gains")
    REPAY = "repay", _("Repaid a cheat's victim")
    LIST_WORD = "list_word", _("Added a word to the filter")
    UNLIST_WORD = "unlist_word", _("Took a word off the filter")
    ADJUST = "adjust", _("Adjusted a wallet")
    CANCEL = "cancel", _("Cancelled a match")
    RIGHTS = "rights", _("Changed a member's rights")
    RESET_LINK = "reset_link", _("Handed out a link to reset a password")
    PASSWORD = "password", _("Set a member's password")
    SECOND_FACTOR = "second_factor", _("Removed a member's second factor")
    DESCRIBE_SITE = "describe_site", _("Changed the site's name or contact")
    LEGAL_TEXT = "legal_text", _("Changed a legal text")
    ANNOUNCE = "announce", _("Made an announcement")
    UNANNOUNCE = "unannounce", _("Took the announcement down")
    PAUSE = "pause", _("Paused new matches")
    RESUME = "resume", _("Ended the pause")
    MOVE_EVENING = "move_evening", _("Changed the evening tournament's hour")
    CALL_OFF = "call_off", _("Called off the evening tournament")
    TAKE_OUT = "take_out", _("Took a player out of the evening tournament")
    TAKE_BACK = "take_back", _("Took a player back into the evening tournament")
    DELIST = "delist", _("Took a tournament or a club off the public list")
    RELIST = "relist", _("Let a tournament or a club be listed again")


def deeds() -> list[tuple[str, Any]]:
    """As a field's choices, so that a new deed needs no migration."""
    return Deed.choices


class StaffAction(AppendOnly):
    """It holds members' keys and no names, so that deleting an account changes no row here."""

    staff = models.ForeignKey(  # null: someone at the server's command line
        Member, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    deed = models.CharField(max_length=20, choices=deeds)
    member = models.ForeignKey(
        Member, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    detail = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.deed} at {self.made_at}"
