"""What the network can be told about a choice.

A feature is a table with up to three axes, and a choice picks one of its rows. The weights must be
trained anew after any change here, or in the modules that pick the rows.
"""

from game.bots.expert.kernel.compiler import compiled

Table = tuple[int, int, int, int]  # its first row, and the sizes of its axes

# A position is described by so many rows, and each of its moves by so many more.
POSITION_SLOTS, MOVE_SLOTS = 18, 13
UNUSED = 0  # the row for a slot with nothing to say; its weights stay zero

_tables: list[Table] = []


def _rows_so_far() -> int:
    return 1 + sum(first * second * third for _, first, second, third in _tables)


def _table(**axes: int) -> Table:
    first, second, third = (*axes.values(), 1, 1)[:3]
    _tables.append((_rows_so_far(), first, second, third))
    return _tables[-1]


# Before the play
HONOURS = _table(is_trump=2, ace_to_jack=16, length=10)
LOW_CARDS = _table(is_trump=2, lowest=7, second_lowest=7)
CALL = _table(call=15)
CALL_OVER = _table(jump=3, highest_bid=11)
CALL_AMONG = _table(jump=3, passed=8, highest_bidder=4)
CALL_FROM = _table(jump=3, first_seat=4)
CONTRACT = _table(tricks=14)
COUNT = _table(quarter_tricks=40)
SURPLUS = _table(ambition=3, quarter_tricks=32)
CALL_AFTER_BIDS = _table(jump=3, have_bid=8, has_bid=2)
CALL_AFTER_OPEN_BIDS = _table(ambition_and_partners_nil=6, heard=4, excess=9)
CALL_UNDER_RULES = _table(call=8, overtrick_limit=4, low_bids=2)
SURPLUS_UNDER_LIMIT = _table(overtrick_limit=4, quarter_tricks=32)
NIL_RISK = _table(trumps=6, exposure=16)

# Burying
BURIAL = _table(to_bury=5, blind=2)
TRUMPS_AT_BURIAL = _table(length=11, ace_to_jack=16)
BURIED_FROM = _table(is_trump_and_blind=4, length=9, to_bury=5)
BURIED_UNDER = _table(ace_to_jack=16, length=8, higher=4)
BURIED_CARD = _table(is_trump=2, higher_unseen=6, lower=5)

# A position in the play
TRICK = _table(cards_down=4, holder=4, trumps_in_it=3)
STAGE = _table(tricks_left=17, masters=5, trumps_broken=2)
GOAL = _table(seat=4, goal=11, tricks_to_spare=5)
TRUMP_LENGTHS = _table(own=9, unseen=10)
TRUMP_TOPS = _table(own_of_top_four=16, holders=8)
ROOM = _table(seat=4, overtricks_to_spare=3, tricks_left=5)
RULES = _table(overtrick_limit=4, keep_trumps=2)
SHOWN_TRUMPS = _table(seat=4, length=7, short_suits=3)

# A card. Its role is to lead, follow or leave the suit, as a trump or not. Its moment is its place
# in the trick, whether it takes it, and whether it is a trump. First, what only some stances ask.
SHOWN_SUIT = _table(seat_and_role=18, length=5, shown_of_top_three=8)
SHOWN_ANSWER = _table(seat_and_moment=48, higher_and_lower=6, higher_hidden=3)
ESCAPES = _table(role=6, under_lowest=6, under_second_lowest=8)
DUCK = _table(moment=16, lower_unseen=5, higher_unseen=5)
NIL_IN_TRICK = _table(seat_and_moment=48, state=4, may_hold_lower=6)
NIL_IN_SUIT = _table(seat_and_role=18, may_hold_higher=6, higher=3)
WINNERS = _table(role_and_takes=12, overtrick_limit=3, surplus=9)
WINNERS_AND_CARD = _table(role=6, higher_unseen=4, surplus=9)

_FIRST_CARD_ROW = _rows_so_far()
LENGTHS = _table(role=6, own=6, unseen=11)
TOPS = _table(role=6, own_of_top_five=32)
FOLLOWERS = _table(cards_down=4, is_trump=2, seats=8)
RUFFERS = _table(moment=16, seats=8)
OVERTAKERS = _table(moment=16, seats=8)
HIGHER_UNSEEN = _table(moment=16, cards=7)
LOWER_UNSEEN = _table(role=6, takes=2, cards=7)
PLACE_IN_HAND = _table(role_and_takes=12, higher=4, lower=4)

# A nil or a limit turns good play on its head, so the last tables are there once for each stance.
STANCES = range(8)
USUAL, OWN_NIL, RIVALS_NIL, PARTNERS_NIL, UNDER_LIMIT, ENOUGH, BOTH_HANDS, AGAINST_BOTH = STANCES
STANCE_ROWS = _rows_so_far() - _FIRST_CARD_ROW
_table(other_stances=len(STANCES) - 1, rows=STANCE_ROWS)

# The rest of the hand, and what the others have shown. New tables go last, so that training can
# go on from the weights of the others.
SIDE_SUIT = _table(own_of_top_three_and_followers=64, own=5, unseen=8)
SHOWN_SIDE_SUIT = _table(seat_and_holders_of_top_two=27, own_and_shown=16, hidden=5)
TRICK_SO_FAR = _table(cards_down_and_holder=16, overtakers=8, followers=8)
OUTLOOK = _table(surplus=9, trumps=5, tricks_left=6)
TRUMPS_PLAYED = _table(following=4, across=4, before=4)
PATTERN = _table(role=6, own_of_top_six=128, higher=7)
SHOWN_PATTERN = _table(seat_and_role=18, holders_of_top_four=81, higher=4)
LEADERS = _table(role_and_takes=12, seats=16, discarders=8)
SPREAD = _table(role_and_takes=12, may_hold=64, is_master=2)
DECLARER_AND_CARD = _table(seat_role_and_takes=48, answer=4, higher_unseen=3)
IN_NEED = _table(role_and_takes=12, seats=16, higher_unseen=3)
DECLARERS_TRUMPS = _table(seat_and_contract=16, played=6, may_hold=8)
TRUMP_SPREAD = _table(declarer=4, may_hold=64)
BIDDERS = _table(declarer=4, have_bid=8, tricks_left=4)

ROWS = _rows_so_far()


@compiled
def row(table: Table, first: int, second: int, third: int) -> int:
    """A value beyond the end of its axis counts as the last."""
    start, firsts, seconds, thirds = table
    pair = min(first, firsts - 1) * seconds + min(second, seconds - 1)
    return start + pair * thirds + min(third, thirds - 1)
