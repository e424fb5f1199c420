"""A game is a choice of parts: how to bid, which cards are legal, and how to score."""

from typing import ClassVar

from msgspec import Struct

from game.engine import scoring
from game.engine.bidding import Auction, Bidding, SealedBids
from game.engine.cards import Suit
from game.engine.play import FOLLOW, KEEP_TRUMPS, STRICT_PLAY, PlayRules


class _Options(Struct, frozen=True, tag_field="variant", forbid_unknown_fields=True):
    """A game's fields are its options, named as in records."""

    @property
    def variant(self) -> str:
        return str(self.__struct_config__.tag)


class Ihaleli(_Options, frozen=True, tag="ihaleli"):
    """Everyone for themselves. The winner of an auction names trump and leads."""

    break_trumps: bool = True

    bidding: ClassVar[Bidding] = Auction()
    fixed_trump: ClassVar[Suit | None] = None
    partners: ClassVar[bool] = False
    allows_surrender: ClassVar[bool] = False
    score = staticmethod(scoring.tricks_count)

    @property
    def play(self) -> PlayRules:
        return PlayRules(leading=(KEEP_TRUMPS,) if self.break_trumps else (), following=STRICT_PLAY)


class KozMaca(_Options, frozen=True, tag="kozmaca"):
    """Spades are trump, and each seat plays for its own sealed bid."""

    strict: bool = False
    partners: bool = False

    bidding: ClassVar[Bidding] = SealedBids()
    fixed_trump: ClassVar[Suit | None] = Suit.SPADES
    allows_surrender: ClassVar[bool] = True
    score = staticmethod(scoring.bid_counts)

    @property
    def play(self) -> PlayRules:
        if self.strict:
            return PlayRules(leading=(KEEP_TRUMPS,), following=STRICT_PLAY)
        return PlayRules(leading=(), following=(FOLLOW,))


Game = Ihaleli | KozMaca

GAMES: dict[str, type[Game]] = {game().variant: game for game in (Ihaleli, KozMaca)}
