"""Chat lines that are stored by name, and put into words in each reader's language."""

from django.utils.translation import gettext_lazy as _

from game.engine.live.events import Happening
from game.wording.cards import SUIT_NAMES

EMOJIS = ("👍", "👏", "😀", "😂", "😮", "🤔", "😢", "😡", "🍀", "☕")
PHRASES = {
    "hello": _("Hello"),
    "good_game": _("Have a good game"),
    "well_played": _("Well played"),
    "congratulations": _("Congratulations"),
    "thanks": _("Thanks"),
    "sorry": _("Sorry"),
}

MESSAGE_DELETED = "message_deleted"
MESSAGE_RESTORED = "message_restored"
TOURNAMENT_ENDED = "tournament_ended"
TAKEN_OUT = "taken_out"

_EVENTS = {
    Happening.DEAL: _("Deal %(detail)s"),
    Happening.BID: _("%(name)s bid %(detail)s."),
    Happening.NIL: _("%(name)s bid nil."),
    Happening.PASS: _("%(name)s passed."),
    Happening.WON_AUCTION: _("%(name)s won the auction with %(detail)s."),
    Happening.ALL_PASSED: _("All passed, so %(name)s plays for %(detail)s."),
    Happening.TRUMP: _("Trump: %(detail)s"),
    Happening.CLAIM: _("%(name)s: “The rest are mine.”"),
    Happening.TOOK_BACK: _("%(name)s took a move back."),
    Happening.SURRENDER: _("%(name)s surrendered."),
    Happening.TAKEN_OVER: _("%(name)s lost the connection, and a bot plays on."),
    Happening.BACK: _("%(name)s is playing again."),
    Happening.JOINED: _("%(name)s took a bot's seat."),
    Happening.LEFT: _("%(name)s left, and a bot plays on."),
    MESSAGE_DELETED: _("Staff deleted a message."),
    MESSAGE_RESTORED: _("Staff brought a message back."),
    TOURNAMENT_ENDED: _("The tournament has been ended. This round does not count."),
    TAKEN_OUT: _("%(name)s was taken out of the tournament."),
}


def event_sentence(event: str, name: str, detail: str) -> str:
    return _EVENTS[event] % {"name": name, "detail": SUIT_NAMES.get(detail, detail)}
