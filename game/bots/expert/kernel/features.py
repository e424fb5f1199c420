"""What the network can be told about a choice.

A feature is a table with up to three axes, and a choice picks one of its rows. The weights must be
trained anew after any change here, or in the modules that pick the rows.
"""

from game.bots.expert.kernel.compiler import compiled

Table = tuple[int, int, int, int]  # its first row, and the sizes of its axes

SLOTS = 8  # A position is described by so many rows, and each of its moves by as many more.
UNUSED = 0  # the row for a slot with nothing to say

_tables: list[Table] = []


def _rows_so_far() -> int:
    return 1 + sum(first * second * third for _, first, second, third in _tables)


def _table(**axes: int) -> Table:
    first, second, third = (*axes.values(), 1, 1)[:3]
    _tables.append((_rows_so_far(), first, second, third))
    return _tables[-1]


# Before the play
HONOURS = _table(is_trump=2, ace_to_jack=16, length=8)
LOW_CARDS = _table(is_trump=2, lowest=7, second_lowest=7)
CALL = _table(call=15)
CALL_OVER = _table(jump=3, highest_bid=11)
CALL_AMONG = _table(jump=3, passed=8, highest_bidder=4)
CALL_FROM = _table(jump=3, first_seat=4)
CONTRACT = _table(tricks=14)
COUNT = _table(quarter_tricks=40)
SURPLUS = _table(ambition=3, quarter_tricks=32)

# A position in the play
TRICK = _table(cards_down=4, holder=4, trumps_in_it=3)
STAGE = _table(tricks_left=14, masters=5, trumps_broken=2)
GOAL = _table(seat=4, goal=11, tricks_to_spare=5)
TRUMP_LENGTHS = _table(own=7, unseen=10)
TRUMP_TOPS = _table(own_of_top_four=16, holders=8)

# A card. Its role is to lead, follow or leave the suit, as a trump or not. Its moment is its place
# in the trick, whether it takes it, and whether it is a trump.
_FIRST_CARD_ROW = _rows_so_far()
LENGTHS = _table(role=6, own=6, unseen=11)
TOPS = _table(role=6, own_of_top_five=32)
FOLLOWERS = _table(cards_down=4, is_trump=2, seats=8)
RUFFERS = _table(moment=16, seats=8)
OVERTAKERS = _table(moment=16, seats=8)
HIGHER_UNSEEN = _table(moment=16, cards=7)
LOWER_UNSEEN = _table(role=6, takes=2, cards=7)
PLACE_IN_HAND = _table(role_and_takes=12, higher=4, lower=4)

# A nil turns good play on its head, so the cards' tables are there once for each of these stances.
STANCES = USUAL, OWN_NIL, RIVALS_NIL, PARTNERS_NIL = range(4)
STANCE_ROWS = _rows_so_far() - _FIRST_CARD_ROW
SHARED_ROWS = _rows_so_far()
ROWS = _FIRST_CARD_ROW + len(STANCES) * STANCE_ROWS


@compiled
def row(table: Table, first: int, second: int, third: int) -> int:
    """A value beyond the end of its axis counts as the last."""
    start, firsts, seconds, thirds = table
    pair = min(first, firsts - 1) * seconds + min(second, seconds - 1)
    return start + pair * thirds + min(third, thirds - 1)
