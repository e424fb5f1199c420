"""A card is a number, and a set of cards is an integer with those bits on.

Each suit has 16 bits, with the two lowest. The three spare bits stop a carry at the suit's end.
"""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic

from game.bots.expert.kernel.compiler import compiled

SUITS = 4
RANKS = 13
SUIT_SHIFT = 4
SUIT_WIDTH = 1 << SUIT_SHIFT
ALL_RANKS = (1 << RANKS) - 1
ALL_CARDS = sum(ALL_RANKS << SUIT_WIDTH * suit for suit in range(SUITS))
TWOS = sum(1 << SUIT_WIDTH * suit for suit in range(SUITS))


def _instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    def declare(typing_context: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(types.boolean, False))

        return types.int64(types.int64), generate

    return cast(Callable[[int], int], intrinsic(declare))


count = _instruction(lambda builder, bits, _: builder.ctpop(bits))
lowest = _instruction(lambda builder, bits, zero_is_poison: builder.cttz(bits, zero_is_poison))
_leading_zeros = _instruction(
    lambda builder, bits, zero_is_poison: builder.ctlz(bits, zero_is_poison)
)


@compiled
def highest(bits: int) -> int:
    """-1 for the empty set."""
    return 63 - _leading_zeros(bits)


@compiled
def lowest_of_each_suit(cards: int) -> int:
    return cards & ~((cards | TWOS << RANKS) - TWOS)


@compiled
def highest_of_each_suit(cards: int) -> int:
    tops = 0
    for suit in range(SUITS):
        tops |= 1 << highest(cards & whole_suit(suit) | 1)
    return tops & cards & ~1 | (cards & ALL_RANKS == 1)


@compiled
def suit_of(card: int) -> int:
    return card >> SUIT_SHIFT


@compiled
def whole_suit(suit: int) -> int:
    return ALL_RANKS << SUIT_WIDTH * suit


@compiled
def ranks_in(cards: int, suit: int) -> int:
    return cards >> SUIT_WIDTH * suit & ALL_RANKS


@compiled
def above(card: int) -> int:
    """The higher cards of its suit."""
    return whole_suit(suit_of(card)) & -2 << card
