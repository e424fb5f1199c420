"""The engine's rules again, on bits. A property test holds the two equal."""

from game.bots.expert.kernel.bits import ALL_CARDS, above, count, suit_of, whole_suit
from game.bots.expert.kernel.compiler import compiled
from game.bots.expert.kernel.position import (
    BIDDING,
    BURYING,
    DONE,
    FACE_DOWN,
    NAMING_TRUMP,
    NO_BID,
    PASS,
    PLAYING,
    Position,
    after,
)
from game.engine.bidding import NIL
from game.engine.scoring import NIL_MADE, NO_TRICK, PER_TRICK

ALL_SUITS = 0b1111


@compiled
def legal_moves(position: Position) -> int:
    if position.phase == PLAYING:
        cards = int(position.hands[position.to_move])
        for duty in _duties(position):
            if cards & duty:
                cards &= duty
        return cards
    if position.phase == NAMING_TRUMP:
        return ALL_SUITS
    if position.phase == BURYING:
        return int(position.hands[position.to_move])
    bids = (2 << position.hand_size) - (1 << position.lowest_bid)
    if position.auction:
        return 1 << PASS | bids & -1 << int(position.bids[position.declarer]) + 1
    return 1 << NIL | bids


@compiled
def takers(position: Position) -> int:
    """The cards that would take the trick as it stands."""
    if not position.cards_down:
        return ALL_CARDS
    if suit_of(position.best_card) == position.trump:
        return above(position.best_card)
    return above(position.best_card) | whole_suit(position.trump)


@compiled
def _duties(position: Position) -> tuple[int, int, int]:
    """Sets of cards, in order. A seat that can play from one must."""
    trumps = whole_suit(position.trump)
    if not position.cards_down:
        kept = position.keep_trumps and not position.trumps_broken
        return ALL_CARDS & ~trumps if kept else 0, 0, 0
    if position.strict:
        return whole_suit(position.led), trumps, takers(position)
    return whole_suit(position.led), 0, 0


@compiled
def make_move(position: Position, move: int) -> None:
    if position.phase == PLAYING:
        _note_what_is_ruled_out(position, move)
        _note_what_is_unlikely(position, move)
        _play(position, move)
    elif position.phase == NAMING_TRUMP:
        _name_trump(position, move)
    elif position.phase == BURYING:
        _bury(position, move)
    elif position.auction:
        _call_in_auction(position, move)
    else:
        _bid_once(position, move)


@compiled
def _bid_once(position: Position, bid: int) -> None:
    position.bids[position.to_move] = bid
    position.all_want_tricks &= bid != NIL
    position.done_calling |= 1 << position.to_move
    position.to_move = after(position, position.to_move)
    if count(position.done_calling) == position.seats:
        position.to_move = position.first_seat
        position.phase = PLAYING


@compiled
def _call_in_auction(position: Position, call: int) -> None:
    seat = position.to_move
    if call == PASS:
        position.done_calling |= 1 << seat
    else:
        position.bids[position.declarer] = NO_BID
        position.bids[seat] = call
        position.declarer = seat
        position.have_bid |= 1 << seat

    contract = position.bids[position.declarer]
    passes_to_end = position.seats if contract == NO_BID else position.seats - 1
    if contract == position.hand_size or count(position.done_calling) == passes_to_end:
        position.bids[position.declarer] = max(contract, position.forced_contract)
        position.to_move = position.declarer
        position.phase = NAMING_TRUMP
    while position.phase == BIDDING:
        position.to_move = after(position, position.to_move)
        if not position.done_calling >> position.to_move & 1:
            break


@compiled
def _name_trump(position: Position, suit: int) -> None:
    position.trump = suit
    position.phase = BURYING if position.to_bury else PLAYING
    if position.opens_hand:
        position.open_hand = position.declarer ^ 2
    if position.to_bury and not position.blind:
        _take_kitty(position)


@compiled
def _bury(position: Position, card: int) -> None:
    position.hands[position.declarer] &= ~(1 << card)
    position.buried |= 1 << card & ALL_CARDS
    position.to_bury -= 1
    if not position.to_bury:
        _take_kitty(position)
        position.phase = PLAYING


@compiled
def _take_kitty(position: Position) -> None:
    position.hands[position.declarer] |= position.hands[FACE_DOWN]
    position.hands[FACE_DOWN] = 0


@compiled
def _note_what_is_ruled_out(position: Position, card: int) -> None:
    """A seat that does not meet a duty shows that it has no card which would."""
    choice = ALL_CARDS
    for duty in _duties(position):
        if duty >> card & 1:
            choice &= duty
        else:
            position.may_hold[position.to_move] &= ~(choice & duty)


@compiled
def _note_what_is_unlikely(position: Position, card: int) -> None:
    """Whoever wants tricks loses one with a suit's lowest card, and takes one last as cheaply."""
    seat, suit, taking = position.to_move, whole_suit(suit_of(card)), takers(position)
    likely = position.likely[seat]
    if not likely >> card & 1:
        likely |= suit
    if position.all_want_tricks:
        cheaper = suit & (1 << card) - 1
        if not taking >> card & 1:
            likely &= ~cheaper
        elif position.cards_down == position.seats - 1:
            likely &= ~(cheaper & taking)
    position.likely[seat] = likely & position.may_hold[seat]


@compiled
def _play(position: Position, card: int) -> None:
    seat = position.to_move
    position.hands[seat] &= ~(1 << card)
    position.played[seat] |= 1 << card
    position.unplayed &= ~(1 << card)
    position.trumps_broken |= suit_of(card) == position.trump
    if not position.cards_down:
        position.led = suit_of(card)
        position.leads[seat] |= 1 << card
    position.discards[seat] |= 1 << card & ~whole_suit(position.led)
    if takers(position) >> card & 1:
        position.best_card = card
        position.holder = seat
    position.cards_down += 1
    position.to_move = after(position, seat)
    if position.cards_down == position.seats:
        position.cards_down = 0
        position.to_move = position.holder
        position.tricks_won[position.holder] += 1
        position.tricks_left -= 1
        if not position.tricks_left:
            position.phase = DONE


@compiled
def bid_and_tricks(position: Position, seat: int) -> tuple[int, int]:
    """After an auction, partners have both in common."""
    if position.auction and position.partners:
        bid = max(position.bids[seat], position.bids[seat ^ 2])
        return bid, position.tricks_won[seat] + position.tricks_won[seat ^ 2]
    return position.bids[seat], position.tricks_won[seat]


@compiled
def points(position: Position, seat: int) -> int:
    bid, tricks = bid_and_tricks(position, seat)
    if bid == NO_BID:
        if tricks:
            return PER_TRICK * tricks
        contract: int = position.bids[position.declarer]
        return -PER_TRICK * contract if position.no_trick_costs_contract else NO_TRICK
    if bid == NIL:
        return -NIL_MADE if tricks else NIL_MADE
    if tricks < bid or 0 < position.overtrick_limit <= tricks - bid:
        return -PER_TRICK * bid
    return PER_TRICK * (tricks if position.auction else bid)
