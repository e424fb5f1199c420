"""Replays a record through the rules, and checks its shuffle."""

import io
from collections.abc import Iterator
from enum import StrEnum, auto

from msgspec import Struct

from game.engine import shuffle
from game.engine.cards import Suit
from game.engine.deal import Deal, Phase
from game.engine.match import MatchState
from game.engine.records.positions import Foul, FoulError, positions
from game.engine.records.reader import read_records
from game.engine.records.record import Record, starting_on
from game.engine.seats import BySeat, Seat
from game.engine.standings import standings
from game.engine.timeouts import timeout_move


class Mismatch(StrEnum):
    """How a recorded deal differs from the one that its secret and the salts give."""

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


def judge_file(file: io.BufferedReader) -> Iterator[tuple[Record, Verdict | Rejection]]:
    """One record at a time. Raises RecordError at the first that cannot be read."""
    for line, record in read_records(file):
        with starting_on(line):
            verdict = judge(record)
        yield record, verdict


def judge(record: Record) -> Verdict | Rejection:
    """Raises RecordError if the record's deals do not make up a match."""
    replayed = replay(record)
    if isinstance(replayed, Foul):
        return Rejection(replayed)
    deals = tuple(_describe(match.deal, mismatches(record, match.deal_index)) for match in replayed)
    if not replayed[-1].finished:
        return Verdict(deals=deals)
    final = standings(replayed[-1])
    return Verdict(deals=deals, totals=final.totals, places=final.places, prizes=final.prizes)


def replay(record: Record) -> list[MatchState] | Foul:
    """The match as it stands after each recorded deal, or the first illegal move."""
    try:
        return [stages[-1] for stages in positions(record)]
    except FoulError as error:
        return error.foul


def _describe(deal: Deal, found: list[Mismatch] | None) -> DealVerdict:
    return DealVerdict(
        phase=deal.phase,
        legal={seat: tuple(map(str, deal.legal_moves(seat))) for seat in deal.to_move},
        timeout={seat: str(timeout_move(deal, seat)) for seat in deal.to_move},
        declarer=deal.declarer,
        contract=deal.contract,
        trump=deal.trump,
        tricks=deal.tricks_won,
        points=deal.points if deal.phase is Phase.DONE else None,
        fair=None if found is None else not found,
    )
