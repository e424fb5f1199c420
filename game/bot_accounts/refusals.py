from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class BotReason(TextChoices):
    BAD_TOKEN = "bad_token", _("That token is unknown, or was revoked. Make one in your settings.")
    TOKEN_CHANGED = (
        "token_changed",
        _("That form was sent before, so nothing changed. A token is shown only once."),
    )
    OWN_BOT = "own_program", _("You have this bot already, and its token has not changed.")
    BANNED = "banned", _("Staff have banned this bot or its owner.")
    NOT_FOR_BOTS = "not_for_programs", _("A bot account can only play its own seat.")
    NO_SUCH_BOT = "no_such_program", _("No bot has that name.")
    BOT_BUSY = "program_busy", _("That bot sits at another table. Try again later.")
    BOT_NAME_TAKEN = (
        "program_name_taken",
        _("That name is taken, or looks just like one that is. Choose another."),
    )
    BOT_NO_GOLD = "program_no_gold", _("Members' bots play only at tables without gold.")
    BOT_UNAVAILABLE = "program_unavailable", _("That bot cannot come to this table.")
    TOO_MANY_BOTS = (
        "too_many_programs",
        _("You can have %(most)s bots. Delete one to make another."),
    )
