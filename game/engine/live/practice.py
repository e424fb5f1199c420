"""What a solo match remembers so that its member can take moves back."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game.engine.deal import Deal
from game.engine.moves import Bury, Call, Move, NameTrump, Play
from game.engine.seats import Seat


class Practice(Struct, frozen=True):
    decisions: tuple[int, ...] = ()  # how many of this deal's moves came before each of them
    # The steps since the last decision. Bots may move while the wish to undo it is on its way.
    steps: tuple[str, ...] = ()
    takebacks: int = 0  # in the whole match

    def deciding(self, deal: Deal) -> Self:
        return replace(self, decisions=(*self.decisions, len(moves_in(deal))), steps=())

    def at(self, step: str) -> Self:
        return replace(self, steps=(*self.steps, step))

    def taken_back(self) -> Self:
        return type(self)(self.decisions[:-1], takebacks=self.takebacks + 1)

    def at_new_deal(self) -> Self:
        return type(self)(takebacks=self.takebacks)


def moves_in(deal: Deal) -> list[tuple[Seat, Move]]:
    """In the order in which they were made, in a deal that nobody has left or surrendered."""
    moves: list[tuple[Seat, Move]] = [(seat, Call(bid)) for seat, bid in deal.calls]
    if deal.declarer is not None and deal.trump is not None:
        moves.append((deal.declarer, NameTrump(deal.trump)))
        moves += [(deal.declarer, Bury(card)) for card in deal.buried]
    return moves + [(seat, Play(card)) for seat, card in deal.plays]
