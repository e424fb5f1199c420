"""What came of one choice, over all the worlds in which the expert played it out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean

from game.bots import Future
from game.engine.cards import Card, Suit, suit_of
from game.engine.play import SeatCard, Trick, holder
from game.engine.scoring import Tally
from game.engine.seats import Seat
from game.engine.views import DealView


class Outlook:
    """Every figure is a mean over the worlds, so that of a single card or trick is a chance."""

    def __init__(self, view: DealView, futures: Sequence[Future]) -> None:
        self._endings = Counter(Tally(f.bids, f.tricks_won, f.declarer) for f in futures)
        self.takes = defaultdict[Card, float](float)
        self.ruffed = defaultdict[Card, float](float)  # as the highest card of the suit led
        self.passes_lead = defaultdict[Card, float](float)  # it is led, and another seat wins
        self.overtakes = defaultdict[Card, float](float)  # a partner's card that would have won
        self._won = defaultdict[tuple[Seat, Suit, Suit], float](float)  # by led and winning suit
        self._now = defaultdict[SeatCard, float](float)  # who takes the trick at hand, with what
        share = 1 / len(futures)
        for future in futures:
            for number, trick in enumerate(_tricks(view, future)):
                led, winner = suit_of(trick[0].card), holder(trick, future.trump)
                self.takes[winner.card] += share
                self._won[winner.seat, led, suit_of(winner.card)] += share
                if suit_of(winner.card) is not led:
                    self.ruffed[holder(trick, led).card] += share
                if winner != trick[0]:
                    self.passes_lead[trick[0].card] += share
                if view.game.partners:
                    rest = tuple(each for each in trick if each != winner)
                    if holder(rest, future.trump).seat == view.game.opposite(winner.seat):
                        self.overtakes[winner.card] += share * (winner != trick[0])
                if not number:
                    self._now[winner] += share

    def mean(self, figure: Callable[[Tally], float]) -> float:
        return fmean(map(figure, self._endings), list(self._endings.values()))

    def tricks(self, seats: Sequence[Seat]) -> float:
        return self.mean(lambda tally: sum(tally.tricks[seat] for seat in seats))

    def won_with(self, suit: Suit, seats: Sequence[Seat]) -> float:
        """Tricks that these seats take with cards of a suit."""
        return sum(self._won[seat, led, suit] for seat in seats for led in Suit)

    def ruffs(self, seats: Sequence[Seat], suits: Iterable[Suit] = Suit) -> float:
        """Tricks that these seats take by ruffing these suits."""
        pairs = [(led, trump) for led in suits for trump in Suit if trump is not led]
        return sum(self._won[seat, *pair] for seat in seats for pair in pairs)

    def now(self, seats: Sequence[Seat], suit: Suit | None = None) -> float:
        """The chance that one of these seats takes the trick at hand, with a card of `suit`."""
        return sum(
            chance
            for (seat, card), chance in self._now.items()
            if seat in seats and suit in (None, suit_of(card))
        )


def _tricks(view: DealView, future: Future) -> Iterator[Trick]:
    plays = (*view.trick, *map(SeatCard, future.seats, future.cards))
    size = view.game.seats
    return (plays[start : start + size] for start in range(0, len(plays), size))
