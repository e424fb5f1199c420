"""Two ways to go on with a hand: what the seat knows, beside what came of each."""

from game.bots.memory import from_due_hand
from game.engine.cards import DECK, Card, Cards, Suit, of_suit, rank_of, suit_of
from game.engine.play import STRICT_PLAY
from game.engine.seats import Seat
from game.engine.views import DealView
from game.matches.coach.effects import scored_with
from game.matches.coach.outlook import Outlook

# Chances, and differences in chances or in tricks.
LIKELY, OFTEN, CLEAR, SLIGHT = 0.5, 0.35, 0.1, 0.03
# A suit explains a difference in tricks only if it accounts for so much of it.
FAIR_PART = 1 / 3
TEN = 10
NEARLY_TOP = 2  # higher cards


class Comparison:
    def __init__(self, view: DealView, good: Outlook, bad: Outlook) -> None:
        assert view.seat is not None
        assert view.trump is not None
        game, due = view.game, from_due_hand(view)
        self.view, self.good, self.bad = view, good, bad
        self.trump, self.is_strict = view.trump, game.play.following == STRICT_PLAY
        self.seat, self.hand = view.to_move[0], due.hand  # which may be the open hand
        self.partner = game.opposite(self.seat) if game.partners else None
        self.ours = scored_with(game, self.seat)
        self.rivals = [seat for seat in game.every_seat if seat not in game.side_of(self.seat)]
        self.to_play = [game.after(self.seat, n) for n in range(1, game.seats - len(view.trick))]
        self.hands = {view.seat: view.hand, **view.seen_hands}
        self.held = tuple(card for seat in self.ours for card in self.hands.get(seat, ()))
        gone = {*self.held, *view.buried, *(card for _, card in view.plays)}
        self._out = [card for card in reversed(DECK) if card not in gone]

    # What the seat knows

    def out(self, suit: Suit) -> Cards:
        """The cards that may yet be played against us, from the highest."""
        return of_suit(self._out, suit)

    def unseen(self, suit: Suit) -> Cards:
        shown = {card for hand in self.hands.values() for card in hand}
        return tuple(card for card in self.out(suit) if card not in shown)

    def second_best(self, suit: Suit, but: Card | None = None) -> Card | None:
        """Our highest card that is not a winner yet, if it is near enough to become one."""
        cards = [card for card in of_suit(self.held, suit) if self.above(card) and card != but]
        card = max(cards, key=rank_of, default=None)
        return card if card and len(self.above(card)) <= NEARLY_TOP else None

    def above(self, card: Card) -> Cards:
        return tuple(each for each in self.out(suit_of(card)) if rank_of(each) > rank_of(card))

    def lacks(self, seat: Seat, suit: Suit) -> bool:
        """As an open hand shows, or the seat's play."""
        if seat in self.hands:
            return not of_suit(self.hands[seat], suit)
        plays, size = self.view.plays, self.view.game.seats
        must_ruff = suit is self.trump and self.is_strict
        for index, (by, card) in enumerate(plays):
            led = suit_of(plays[index - index % size].card)
            if by == seat and suit_of(card) not in (led, suit) and (suit is led or must_ruff):
                return True
        return not self.unseen(suit)

    def needs(self, seat: Seat) -> int:
        """The tricks that a seat's bid still lacks."""
        won = sum(self.view.tricks_won[each] for each in scored_with(self.view.game, seat))
        return max(0, (self.view.bids[seat] or 0) - won)

    # What the search found. A gain is what the better choice has over the worse.

    def gain(self, card: Card) -> float:
        """With the cards that are its equals, since it is chance which of them wins."""
        suit = of_suit(self.held, suit_of(card))
        on_table = [each.card for each in self.view.trick if suit_of(each.card) is suit_of(card)]

        def standing(card: Card) -> tuple[int, int]:
            return len(self.above(card)), sum(rank_of(each) > rank_of(card) for each in on_table)

        equals = (each for each in suit if standing(each) == standing(card))
        return sum(self.good.takes[each] - self.bad.takes[each] for each in equals)

    def spared_ruffs(self, card: Card) -> float:
        return self.bad.ruffed[card] - self.good.ruffed[card]

    def gain_now(self, *seats: Seat) -> float:
        return self.good.now(seats) - self.bad.now(seats)

    def gain_in(self, suit: Suit, seat: Seat | None = None) -> float:
        """In tricks that cards of this suit take: ours, or those of `seat`."""
        seats = self.ours if seat is None else scored_with(self.view.game, seat)
        return self.good.won_with(suit, seats) - self.bad.won_with(suit, seats)

    def gain_by_ruffing(self, seat: Seat, suit: Suit) -> float:
        return self.good.ruffs([seat], [suit]) - self.bad.ruffs([seat], [suit])

    def gaining_suits(self) -> list[Suit]:
        """Those whose cards take our extra tricks, the one with most first."""
        gains = {suit: self.gain_in(suit) for suit in Suit}
        least = max(SLIGHT, FAIR_PART * sum(gains.values()))
        return sorted((s for s in Suit if gains[s] >= least), key=lambda suit: -gains[suit])

    def gainer(self, cards: Cards) -> Card | None:
        """The highest of those that gain most, if any gains."""
        least = max(SLIGHT, max(map(self.gain, cards), default=0) / 2)
        return max((card for card in cards if self.gain(card) >= least), key=rank_of, default=None)

    def gaining_winner(self, suit: Suit) -> Card | None:
        return self.gainer(tuple(card for card in of_suit(self.held, suit) if not self.above(card)))

    def ruffer(self, outlook: Outlook, led: Suit, least: float = LIKELY) -> Seat | None:
        """A rival who is known to have none of the suit, and is at least so likely to ruff now."""
        void = [seat for seat in self.rivals if seat in self.to_play and self.lacks(seat, led)]
        ruffing = [seat for seat in void if outlook.now([seat], self.trump) >= least]
        return ruffing[0] if ruffing and led is not self.trump else None


class CardComparison(Comparison):
    def __init__(
        self, view: DealView, better: Card, worse: Card, good: Outlook, bad: Outlook
    ) -> None:
        super().__init__(view, good, bad)
        self.better, self.worse = better, worse
        self.same_suit = suit_of(better) is suit_of(worse)
        self.is_higher = rank_of(better) > rank_of(worse)
