"""Replays a record through the rules, and checks its shuffle."""

from msgspec import Struct

from game.engine import shuffle
from game.engine.cards import Suit
from game.engine.deal import Deal, Phase
from game.engine.match import Match
from game.engine.moves import parse_move
from game.engine.records.record import Record, RecordError
from game.engine.refusals import IllegalMoveError, Reason
from game.engine.seats import BySeat, Seat, after
from game.engine.standings import standings
from game.engine.timeouts import timeout_move


class Foul(Struct, frozen=True):
    deal: int
    move: int
    reason: Reason


class Rejection(Struct, frozen=True):
    """The verdict on a record with an illegal move."""

    illegal: Foul

    @property
    def clean(self) -> bool:
        return False


class DealVerdict(Struct, frozen=True):
    phase: Phase
    legal: dict[Seat, tuple[str, ...]]
    timeout: dict[Seat, str]
    declarer: Seat | None
    contract: int | None
    trump: Suit | None
    tricks: BySeat[int]
    points: BySeat[int] | None
    fair: bool | None


class Verdict(Struct, frozen=True, kw_only=True):
    """The verdict on a record whose moves are all legal."""

    illegal: None = None
    deals: tuple[DealVerdict, ...]
    totals: BySeat[int] | None = None
    places: BySeat[int] | None = None
    prizes: BySeat[int] | None = None

    @property
    def clean(self) -> bool:
        return all(deal.fair is not False for deal in self.deals)


def judge(record: Record) -> Verdict | Rejection:
    """Raises RecordError if the record's deals do not make up a match."""
    replayed = replay(record)
    if isinstance(replayed, Foul):
        return Rejection(replayed)
    deals = tuple(_describe(match.deal, _fair(record, match.deal_index)) for match in replayed)
    if not replayed[-1].finished:
        return Verdict(deals=deals)
    final = standings(replayed[-1])
    return Verdict(deals=deals, totals=final.totals, places=final.places, prizes=final.prizes)


def replay(record: Record) -> list[Match] | Foul:
    """The match as it stands after each recorded deal, or the first illegal move."""
    stages: list[Match] = []
    match = Match.begin(record.terms, record.deals[0].dealer, record.deals[0].hands)
    for deal_index, recorded in enumerate(record.deals):
        if stages:
            if match.deal.phase is not Phase.DONE:
                raise RecordError(f"deal {deal_index - 1} is unfinished, but is not the last")
            match = match.next_deal(recorded.hands)
            if recorded.dealer != match.deal.dealer:
                match = _with_wrong_dealer(match, record)
        for move_index, (seat, text) in enumerate(recorded.moves):
            try:
                match = match.apply(seat, parse_move(text))
            except IllegalMoveError as error:
                return Foul(deal_index, move_index, error.reason)
        stages.append(match)
    return stages


def _with_wrong_dealer(match: Match, record: Record) -> Match:
    """A deal with a secret is played as recorded and found unfair; one without has no verdict."""
    recorded = record.deals[match.deal_index]
    if recorded.secret is None:
        raise RecordError(
            f"deal {match.deal_index} has dealer {recorded.dealer}, "
            f"but the deal passes to seat {match.deal.dealer}"
        )
    deal = Deal.begin(match.terms.game, recorded.dealer, recorded.hands)
    return Match(match.terms, deal, match.deal_index, match.sheet)


def _describe(deal: Deal, fair: bool | None) -> DealVerdict:
    return DealVerdict(
        phase=deal.phase,
        legal={seat: tuple(map(str, deal.legal_moves(seat))) for seat in deal.to_move},
        timeout={seat: str(timeout_move(deal, seat)) for seat in deal.to_move},
        declarer=deal.declarer,
        contract=deal.contract,
        trump=deal.trump,
        tricks=deal.tricks_won,
        points=deal.points if deal.phase is Phase.DONE else None,
        fair=fair,
    )


def _fair(record: Record, deal_index: int) -> bool | None:
    deal, first = record.deals[deal_index], record.deals[0]
    if deal.secret is None:
        return None
    first_dealer = (
        shuffle.first_dealer(first.secret, record.salts) if first.secret else first.dealer
    )
    return (
        (deal.commitment or "").lower() == shuffle.commitment(deal.secret)
        and deal.dealer == after(first_dealer, deal_index)
        and list(map(set, deal.hands)) == list(map(set, shuffle.hands(deal.secret, record.salts)))
        # With a salt of its own, the server could try salts until it liked the cards.
        and all(record.salts[seat] == shuffle.NO_SALT for seat in record.bots)
    )
