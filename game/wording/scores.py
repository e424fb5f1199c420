"""Why points were lost: in a word for the score sheet, and in a sentence."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game.engine.scoring import Minus
from game.wording.cards import Text


class MinusWords(NamedTuple):
    label: Text
    sentence: Text  # `name` may be a pair's two names


MINUSES = {
    Minus.SHORT: MinusWords(_("Too few"), _("%(name)s took %(won)s, short of the %(bid)s bid.")),
    Minus.NO_TRICK: MinusWords(_("No trick"), _("%(name)s took no trick, which costs points.")),
    Minus.NIL_BROKEN: MinusWords(_("Nil missed"), _("%(name)s bid nil, but took %(won)s.")),
    Minus.TOO_MANY: MinusWords(
        _("Too many"), _("%(name)s bid %(bid)s and took %(won)s: too many under Yan batar.")
    ),
    Minus.SURRENDERED: MinusWords(_("Surrendered"), _("%(name)s lost their bid by surrendering.")),
    Minus.OPPOSITE_SURRENDERED: MinusWords(
        _("Dragged down"), _("%(name)s lost their bid, for sitting opposite a surrender.")
    ),
}
