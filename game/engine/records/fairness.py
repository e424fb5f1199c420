"""Whether a recorded deal is the one that its secret and the salts give."""

from enum import StrEnum, auto

from game.engine import shuffle
from game.engine.records.record import Record


class Mismatch(StrEnum):
    COMMITMENT = auto()
    BOT_SALT = auto()  # with which the server could try salts until it liked the cards
    DEALER = auto()
    HANDS = auto()


def mismatches(record: Record, deal_index: int) -> list[Mismatch] | None:
    """Empty for a fair deal, and None for one without a secret."""
    deal, first = record.deals[deal_index], record.deals[0]
    if deal.secret is None:
        return None
    first_dealer = (
        shuffle.first_dealer(first.secret, record.salts) if first.secret else first.dealer
    )
    game = record.terms.game
    hands, kitty = shuffle.shuffled(game, deal.secret, record.salts)
    recorded = (*deal.hands, deal.kitty or ())
    agrees = {
        Mismatch.COMMITMENT: deal.commitment == shuffle.commitment(deal.secret),
        Mismatch.BOT_SALT: all(record.salts[seat] == shuffle.NO_SALT for seat in record.bots),
        Mismatch.DEALER: deal.dealer == game.after(first_dealer, deal_index),
        Mismatch.HANDS: list(map(set, recorded)) == list(map(set, (*hands, kitty))),
    }
    return [mismatch for mismatch, agreed in agrees.items() if not agreed]
