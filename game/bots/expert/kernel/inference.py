"""How likely a seat was to move as it did, had it held a certain hand."""

from typing import Any

from numpy.typing import NDArray

from game.bots.expert.kernel.bits import RANKS, SUITS, count, highest, lowest, ranks_in
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point
from game.bots.expert.kernel.features import ENOUGH, OWN_NIL
from game.bots.expert.kernel.knowledge import stance_of
from game.bots.expert.kernel.network import (
    Network,
    Networks,
    distinct_moves,
    index_of,
    network_of,
    rate,
    sensible_moves,
    shortlist,
    stakes,
)
from game.bots.expert.kernel.position import (
    BIDDING,
    BURYING,
    EXPERT,
    FACE_DOWN,
    PLAYING,
    Integers,
    Position,
    chooser,
)
from game.bots.expert.kernel.rules import legal_moves, make_move
from game.bots.expert.kernel.worlds import World
from game.engine.bidding import NIL

# A move is e times less likely for each SLACK it is rated behind, but some are made on a WHIM.
SLACK, WHIM = 1.5, 0.06
# The expert's own are fitted to its play. Its calls, above all, are more regular than a person's.
EXPERTS_CALL_SLACK, EXPERTS_CALL_WHIM, EXPERTS_CARD_SLACK = 4.0, 0.01, 1.8
# How often a player who follows with one of several equal cards picks the lowest out of habit.
THRIFT = 0.7
# The expert leads the lowest of them too, and never loses a trick with a higher card than it must.
EXPERTS_SLIP = 0.01
# How readily a card is buried: by its rank, and if it is a trump. Short suits go first.
BURIAL_BY_RANK = (1.0,) * (RANKS - 3) + (0.6, 0.2, 0.02)
BURIAL_OF_TRUMP = 0.05

Trail = NDArray[Any]  # the position before each move so far


@entry_point
def retrace(position: Position, moves: Integers, trail: Trail) -> None:
    """Makes the moves, and fills in their trail."""
    for turn in range(len(moves)):
        copy_record(position, trail[turn])
        make_move(position, moves[turn])


@compiled
def chance_of_moves(
    seat: int,
    world: World,
    now: Position,
    trail: Trail,
    moves: Integers,
    networks: Networks,
    choice: Choice,
    least: float,
) -> float:
    """Gives up, with a chance below `least`, as soon as that is certain."""
    chance, buried = 1.0, 0
    dealt = kept = world.hands[seat] | now.played[seat]
    if world.kitty and seat == now.declarer:
        buried = world.hands[FACE_DOWN]
        dealt = (kept | buried) & ~world.kitty
        chance = _chance_of_burial(buried, dealt if now.blind else kept | buried, now.trump)
    for turn in range(len(moves)):
        position = trail[turn]
        if chooser(position) == seat and position.phase != BURYING and chance >= least:
            is_playing = position.phase == PLAYING
            position.hands[seat] = kept & position.unplayed if is_playing else dealt
            position.buried, position.styles[seat] = buried, world.styles[seat]
            chance *= _chance_of(moves[turn], position, network_of(position, networks), choice)
    return chance


@compiled
def _chance_of_burial(buried: int, hand: int, trump: int) -> float:
    """A rule of thumb. The network would have to try every order of the cards, at every step."""
    product, total = 1.0, 0.0
    for suit in range(SUITS):
        ranks, gone = ranks_in(hand, suit), ranks_in(buried, suit)
        of_suit = (BURIAL_OF_TRUMP if suit == trump else 1.0) / max(1, count(ranks)) ** 2
        while ranks:
            rank, ranks = lowest(ranks), ranks & ranks - 1
            weight = of_suit * BURIAL_BY_RANK[rank]
            product *= weight if gone >> rank & 1 else 1.0
            # A buried card was still there to be picked about half of the time.
            total += weight / 2 if gone >> rank & 1 else weight
    return min(1.0, product / total ** count(buried))


@compiled
def guess(position: Position, options: int, network: Network, choice: Choice) -> int:
    """As `rate`, with each move's chance too. Players seldom make a move that loses much."""
    best = rate(position, options, network, choice)
    slack, total = SLACK * stakes(position), 0.0
    if _is_expert(position):
        slack = EXPERTS_CARD_SLACK if position.phase == PLAYING else EXPERTS_CALL_SLACK
    for index in range(choice.length):
        choice.chances[index] = _roughly_exp((choice.ratings[index] - choice.ratings[best]) / slack)
        total += choice.chances[index]
    for index in range(choice.length):
        choice.chances[index] /= total
    return best


@compiled
def _chance_of(move: int, position: Position, network: Network, choice: Choice) -> float:
    distinct = distinct_moves(position)
    chance = _chance_among_equals(move, distinct, position)
    made = highest(distinct & (2 << move) - 1)
    whim = EXPERTS_CALL_WHIM if _is_expert(position) and position.phase != PLAYING else WHIM
    if _is_expert(position) and not sensible_moves(position) >> made & 1:
        return chance * EXPERTS_SLIP
    options = shortlist(position) | 1 << made
    if position.phase == BIDDING and not position.auction:
        # A bid is weighed against nil and its neighbours, which speak for those further off.
        options = distinct & (1 << NIL | 0b111 << max(move - 1, position.lowest_bid - 1))
    if count(options) > 1:
        guess(position, options, network, choice)
        chance *= (1 - whim) * choice.chances[index_of(options, made)] + whim / count(distinct)
    return chance


@compiled
def _is_expert(position: Position) -> bool:
    return bool(position.styles[chooser(position)] == EXPERT)


@compiled
def _roughly_exp(power: float) -> float:
    """For powers up to 0, and several times as fast."""
    return max(0.0, 1 + power / 32) ** 32


@compiled
def _chance_among_equals(move: int, options: int, position: Position) -> float:
    """Whoever plays a king is the less likely to hold the queen, which would have done as well."""
    first, later_options = highest(options & (2 << move) - 1), options & -2 << move
    equals = count(legal_moves(position) & (later_options & -later_options) - (1 << first))
    follows = position.phase == PLAYING and position.cards_down > 0
    thrift = THRIFT if follows and position.bids[position.to_move] != NIL else 0.0
    if equals > 1 and _is_expert(position):
        thrift = 0.0 if stance_of(position)[0] in (OWN_NIL, ENOUGH) else 1 - EXPERTS_SLIP
    return thrift * (move == first) + (1 - thrift) / equals
