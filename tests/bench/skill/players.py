"""A field of players of many styles, and matches among them."""

import random
from collections.abc import Sequence

from game import bots
from game.bots import Bot, Level
from game.engine import shuffle
from game.engine.cards import DECK
from game.engine.deal import Phase
from game.engine.games import Game
from game.engine.match import MatchState, Terms
from game.engine.moves import PASS, Call, Move, parse_move
from game.engine.records.record import FORMAT, DealRecord, Record
from game.engine.views import DealView, deal_view


def level(name: Level) -> Bot:
    return lambda view, seed: bots.choose(view, name, seed)


def instinct(view: DealView, seed: int) -> Move:
    """The expert's network, without its search."""
    return next(iter(bots.glance(view)))


def bold(bot: Bot, share: float) -> Bot:
    """So often it bids a trick more, or bids where it would have passed."""

    def choose(view: DealView, seed: int) -> Move:
        move = bot(view, seed)
        if not isinstance(move, Call) or _luck("bold", seed).random() >= share:
            return move
        higher = [bid for bid in _bids(view) if bid > (move.bid or 0)]
        return Call(min(higher)) if higher and move.bid != 0 else move

    return choose


def timid(bot: Bot, share: float) -> Bot:
    """So often it passes, or where it cannot, bids a trick less."""

    def choose(view: DealView, seed: int) -> Move:
        move = bot(view, seed)
        if not isinstance(move, Call) or _luck("timid", seed).random() >= share:
            return move
        if str(PASS) in view.legal:
            return PASS
        return Call(max((bid for bid in _bids(view) if bid < (move.bid or 0)), default=move.bid))

    return choose


def slipping(bot: Bot, share: float) -> Bot:
    """So often it plays or buries any card."""

    def choose(view: DealView, seed: int) -> Move:
        luck = _luck("slip", seed)
        if view.phase in (Phase.PLAY, Phase.BURY) and luck.random() < share:
            return parse_move(luck.choice(view.legal))
        return bot(view, seed)

    return choose


def _bids(view: DealView) -> list[int]:
    return [move.bid for move in map(parse_move, view.legal) if isinstance(move, Call) and move.bid]


def _luck(kind: str, seed: int) -> random.Random:
    return random.Random(f"{kind} {seed}")


EASY, MEDIUM, EXPERT = map(level, Level)

# The judge's networks have learned `medium` and `instinct`, and none of the others.
QUICK: dict[str, Bot] = {
    "easy": EASY,
    "easy, bold": bold(EASY, 0.15),
    "easy, timid": timid(EASY, 0.5),
    "easy, slips": slipping(EASY, 0.2),
    "easy, bold, slips": slipping(bold(EASY, 0.1), 0.1),
    "medium": MEDIUM,
    "medium, bold": bold(MEDIUM, 0.1),
    "medium, very bold": bold(MEDIUM, 0.25),
    "medium, timid": timid(MEDIUM, 0.3),
    "medium, very timid": timid(MEDIUM, 0.7),
    "medium, slips": slipping(MEDIUM, 0.1),
    "medium, many slips": slipping(MEDIUM, 0.3),
    "medium, timid, slips": slipping(timid(MEDIUM, 0.4), 0.2),
    "instinct": instinct,
    "instinct, bold": bold(instinct, 0.1),
    "instinct, very bold": bold(instinct, 0.25),
    "instinct, timid": timid(instinct, 0.3),
    "instinct, very timid": timid(instinct, 0.7),
    "instinct, few slips": slipping(instinct, 0.05),
    "instinct, slips": slipping(instinct, 0.15),
    "instinct, many slips": slipping(instinct, 0.35),
    "instinct, bold, slips": slipping(bold(instinct, 0.1), 0.2),
}


def play(game: Game, players: Sequence[Bot], seed: str, length: int) -> tuple[Record, MatchState]:
    """The cards depend on the seed alone. A deal by itself is played without a score."""
    rng, match, deals = random.Random(seed), None, []
    dealer = rng.randrange(game.seats)
    for cards in [shuffle.dealt(game, tuple(rng.sample(DECK, len(DECK)))) for _ in range(length)]:
        terms = Terms(game, length)
        match = match.next_deal(*cards) if match else MatchState.begin(terms, dealer, *cards)
        start, moves, score = match.deal, [], match.score if length > 1 else None
        while to_move := match.deal.to_move:
            due = to_move[0]
            chooser, legal = match.deal.chooser(due), match.deal.legal_moves(due)
            move = legal[0]
            if len(legal) > 1:
                view = deal_view(match.deal, chooser, score=score)
                move = players[chooser](view, rng.getrandbits(64))
            match = match.apply(due, move)
            moves.append((due, str(move)))
        deals.append(
            DealRecord(
                dealer=start.dealer,
                hands=start.hands,
                kitty=cards.kitty or None,
                moves=tuple(moves),
            )
        )
    assert match is not None
    record = Record(
        format=FORMAT,
        variant=game.variant,
        options=game.options,
        salts=(shuffle.NO_SALT,) * game.seats,
        deals=tuple(deals),
    )
    return record, match
