"""What each of the coach's sentences states, held against the whole deal, hidden hands included."""

from game.engine.cards import of_suit, rank_of, suit_of
from game.engine.play import STRICT_PLAY, beats, holder
from game.matches.advice import parse_choice
from game.wording.coach import cards_of


class Facts:
    """Each method is one statement about the reason's fields and the two choices."""

    def __init__(self, deal, view, why):
        self.deal, self.game, self.view, self.why = deal, deal.game, view, why
        self.r, self.due = why.reason, view.to_move[0] if view.phase != "bid" else view.seat
        self.choices = [parse_choice(text or why.better) for text in (why.better, why.worse)]
        self.better, self.worse = (next(iter(cards_of(each)), None) for each in self.choices)
        self.hand, self.partner = deal.hands[self.due], self.game.opposite(self.due)
        shared = self.game.pair_points_shared and deal.open_seat in (self.due, self.partner)
        self.held = self.hand + (deal.hands[self.partner] if shared else ())
        unseen_burial = () if view.seat == deal.declarer else deal.buried
        others = [card for hand in deal.hands for card in hand if card not in self.held]
        self.out = [*others, *unseen_burial, *(deal.kitty if view.kitty_left else ())]
        self.top = holder(deal.trick, deal.trump) if deal.trick else None
        later = range(1, self.game.seats - len(deal.trick))
        self.to_play = [self.game.after(self.due, steps) for steps in later]

    def false_statements(self):
        return [each for each in STATED[self.r.kind].split() if not getattr(self, each)()]

    def _short_of_bid(self, seat):
        side = self.game.side_of(seat) if self.game.pair_points_shared else (seat,)
        return self.deal.bids[seat] - sum(self.deal.tricks_won[each] for each in side)

    def _on_nil(self, seat):
        return self.deal.bids[seat] == 0 == self.deal.tricks_won[seat]

    def _higher(self, card):
        return [each for each in of_suit(self.out, suit_of(card)) if _over(each, card)]

    def _is_top(self, card):
        return not self._higher(card)

    def _outranks(self, card):
        against = self.r.against
        return against in self.out and of_suit([card], suit_of(against)) and _over(against, card)

    # The turn

    def forced(self):
        return len(self.deal.legal_moves(self.due)) == 1

    def leading(self):
        return not self.deal.trick

    def others_follow(self):
        return self.to_play

    def strict(self):
        return self.game.play.following == STRICT_PLAY

    def suit_is_led(self):
        return suit_of(self.deal.trick[0].card) is self.r.suit

    # The two cards

    def better_in_suit(self):
        return suit_of(self.better) is self.r.suit

    def worse_in_suit(self):
        return suit_of(self.worse) is self.r.suit

    def better_is_trump(self):
        return suit_of(self.better) is self.deal.trump

    def worse_is_trump(self):
        return suit_of(self.worse) is self.deal.trump

    def side_suit(self):
        return self.r.suit is not self.deal.trump

    def better_is_top(self):
        return self._is_top(self.better)

    def worse_is_top(self):
        return self._is_top(self.worse)

    def better_is_higher(self):
        return _over(self.better, self.worse)

    def better_is_lower(self):
        return _over(self.worse, self.better)

    def better_beats(self):
        return beats(self.better, self.top.card, self.deal.trump)

    def better_stays_under(self):
        return not self.better_beats()

    def worse_beats(self):
        return beats(self.worse, self.top.card, self.deal.trump)

    def worse_stays_under(self):
        return not self.worse_beats()

    # The cards that it names

    def card_is_held(self):
        return self.r.card in self.held

    def card_in_suit(self):
        return suit_of(self.r.card) is self.r.suit

    def card_is_opposite(self):
        return self.r.card in self.deal.hands[self.partner] and self.card_is_held()

    def card_is_trump(self):
        return suit_of(self.r.card) is self.deal.trump

    def card_is_spared(self):
        better, worse = self.choices
        return self.r.card in set(worse.cards) - set(better.cards)

    def card_over_worse(self):
        return suit_of(self.r.card) is suit_of(self.worse) and _over(self.r.card, self.worse)

    def card_is_top(self):
        return self._is_top(self.r.card)

    def card_is_nearly_top(self):
        return 0 < len(self._higher(self.r.card)) <= 2

    def only_against_over_card(self):
        return self._higher(self.r.card) == [self.r.against]

    def against_is_least_over_better(self):
        return self.r.against == min(self._higher(self.better), key=rank_of)

    def against_is_next_best(self):
        return self._is_top(self.r.against)

    def can_cross(self):
        opposite = of_suit(self.deal.hands[self.partner], suit_of(self.worse))
        return any(card in self.held and _over(card, self.worse) for card in opposite)

    def some_unseen(self):
        shown = [card for hand in self.view.seen_hands.values() for card in hand]
        return self.r.count == len(set(of_suit(self.out, self.r.suit)) - set(shown)) > 0

    def card_heads_its_suit(self):
        return self.r.card == of_suit(self.hand, suit_of(self.r.card))[0]

    def enough_trumps(self):
        return 2 * len(of_suit(self.hand, self.deal.trump)) >= self.r.count

    def can_duck(self):
        high = [card for card in self.hand if card[0] in "AKQ"]
        suits = [of_suit(self.hand, suit_of(card)) for card in high]
        return high and all(any(card[0] in "23456" for card in suit) for suit in suits)

    def leaves_it_forced(self):
        passed = [seat for seat, bid in self.deal.calls if bid is None]
        is_last = len(passed) == len(self.deal.calls) == self.game.seats - 1
        forced = self.deal.first_seat, self.game.bidding.forced
        return is_last and (self.r.seat, self.r.count) == forced

    def against_over_card(self):
        return self._outranks(self.r.card)

    def against_over_worse(self):
        return self._outranks(self.worse)

    def against_over_better(self):
        return self._outranks(self.better)

    def against_under_worse(self):
        is_out = self.r.against in of_suit(self.out, suit_of(self.worse))
        return is_out and _over(self.worse, self.r.against)

    def against_is_winning(self):
        return self.top.card == self.r.against

    # Counts

    def out_in_suit(self):
        return self.r.count == len(of_suit(self.out, self.r.suit))

    def trumps_out(self):
        return self.r.count == len(of_suit(self.out, self.deal.trump)) > 0

    def own_length(self):
        return self.r.count == len(of_suit(self.view.hand, self.r.suit))

    def due_length(self):
        return self.r.count == len(of_suit(self.hand, self.r.suit))

    def partners_length(self):
        partner = self.game.opposite(self.view.seat)
        return self.r.count == len(of_suit(self.deal.hands[partner], self.r.suit))

    def last_of_suit(self):
        return of_suit(self.hand, self.r.suit) == (self.better,)

    def left_by_burial(self):
        left = set(of_suit(self.hand, self.r.suit)) - set(self.choices[0].cards)
        return len(left) == (self.r.count or 0)

    def keeps_the_suit(self):
        return not of_suit(cards_of(self.choices[0]), self.r.suit)

    def limit(self):
        return self.r.count == self.deal.bids[self.due] + self.game.overtrick_limit

    # Seats

    def rival(self):
        return self.r.seat not in self.game.side_of(self.due)

    def seat_is_void(self):
        return not of_suit(self.deal.hands[self.r.seat], self.r.suit)

    def seat_plays_later(self):
        return self.r.seat in self.to_play

    def seat_is_short(self):
        return self.r.count == self._short_of_bid(self.r.seat) > 0

    def seat_on_nil(self):
        return self._on_nil(self.r.seat)

    def seat_is_winning(self):
        return self.top.seat == self.r.seat

    def void(self):
        return not of_suit(self.hand, self.r.suit)

    def on_nil(self):
        return self._on_nil(self.due)

    def paired(self):
        return self.game.partners

    def from_open_hand(self):
        return self.due == self.deal.open_seat

    def partner_is_void(self):
        return self.paired() and not of_suit(self.deal.hands[self.partner], self.r.suit)

    def partner_plays_later(self):
        return self.paired() and self.partner in self.to_play

    def partner_is_winning(self):
        return self.paired() and self.top.seat == self.partner

    def partner_is_short(self):
        return self.paired() and self.r.count == self._short_of_bid(self.partner) > 0

    def partner_on_nil(self):
        return self.paired() and self._on_nil(self.partner)

    # Calls

    def best_count(self):
        best = max(self.why.counts, key=lambda each: each.tricks)
        return self.r.tricks == best.tricks and self.r.suit in (None, best.suit)

    def enough(self):
        return self.r.tricks >= self.choices[0].bid

    def too_few(self):
        return self.r.tricks < self.choices[1].bid

    def bids_more(self):
        return self.choices[0].bid > self.choices[1].bid

    def bids_less(self):
        return (self.choices[0].bid or 0) < self.choices[1].bid

    def partner_bid_last(self):
        bidders = [seat for seat, bid in self.deal.calls if bid]
        return self.paired() and bidders[-1] == self.partner

    def would_be_forced(self):
        is_first = not self.deal.calls and self.due == self.deal.first_seat
        return is_first and self.r.count == self.game.bidding.forced

    def longer(self):
        return self.own_length() and self.r.count > len(of_suit(self.hand, self.choices[1].suit))

    # The score

    def _lead(self):
        return self.view.score.totals[self.view.seat] - self.view.score.totals[self.r.seat]

    def behind(self):
        return -self._lead() == self.r.count > 0

    def ahead(self):
        return self._lead() == self.r.count > 0

    def level(self):
        return self._lead() == 0


def _over(card, other):
    return rank_of(card) > rank_of(other)


STATED = {
    "on_average": "",
    "close": "",
    "only_move": "forced",
    "little_in_it": "",
    "behind_in_match": "rival behind",
    "ahead_in_match": "rival ahead",
    "level_in_match": "rival level",
    "worth_the_bid": "best_count enough",
    "needs_own_trump": "",
    "shut_out": "best_count bids_more",
    "bid_no_more": "best_count bids_less",
    "short_of_the_bid": "best_count bids_less",
    "partner_has_bid": "partner_bid_last",
    "forced_is_cheaper": "would_be_forced",
    "leave_the_forced": "leaves_it_forced",
    "good_in_defence": "bids_less",
    "longer_trumps": "longer",
    "better_trumps": "",
    "overbid": "best_count too_few bids_less",
    "no_margin": "best_count bids_less",
    "underbid": "best_count bids_more",
    "fit_for_nil": "best_count bids_less",
    "can_duck": "best_count can_duck",
    "unfit_for_nil": "card_is_held bids_more",
    "bury_a_suit": "left_by_burial side_suit",
    "bury_to_shorten": "left_by_burial side_suit",
    "bury_no_trump": "card_is_spared card_is_trump",
    "bury_no_winner": "card_is_spared",
    "bury_no_guard": "card_is_held card_in_suit against_over_card",
    "keep_length": "due_length side_suit keeps_the_suit",
    "will_be_ruffed": "leading worse_in_suit side_suit rival seat_is_void",
    "may_be_ruffed": "leading worse_in_suit side_suit out_in_suit",
    "gives_a_ruff": "leading worse_in_suit side_suit rival seat_is_void",
    "outranked": "leading against_over_worse",
    "keep_over": "leading worse_is_top card_is_held only_against_over_card",
    "keep_to_capture": "leading worse_is_top against_under_worse",
    "keep_top_trump": "leading worse_is_trump worse_is_top against_under_worse",
    "thins_the_suit": "leading worse_in_suit side_suit card_is_held card_in_suit",
    "leave_the_suit": "leading worse_in_suit",
    "leads_away": "leading worse_in_suit card_is_held against_over_card card_is_nearly_top",
    "keep_entry": "leading worse_is_top",
    "keep_trump": "leading worse_is_trump side_suit",
    "keep_control": "leading worse_is_trump card_is_held card_is_top",
    "draw_trumps": "leading better_is_trump trumps_out enough_trumps card_is_held card_is_top",
    "clear_trumps": "leading better_is_trump trumps_out enough_trumps side_suit",
    "draw_small_trumps": "leading better_is_trump better_is_top trumps_out",
    "cash_before_ruff": "leading better_is_top side_suit",
    "cash_while_on_lead": "leading better_is_top",
    "set_up": "leading better_in_suit card_is_held card_in_suit card_is_nearly_top",
    "set_up_length": "leading better_in_suit due_length",
    "force_a_trump": "leading better_in_suit side_suit rival seat_is_void",
    "force_to_protect": "leading better_in_suit rival seat_is_void card_is_held card_is_top",
    "exit": "leading card_is_held against_over_card card_is_nearly_top",
    "lead_low": "leading better_is_lower against_over_worse",
    "lead_high": "others_follow against_over_better against_is_least_over_better",
    "to_the_winner": "leading better_in_suit card_is_opposite card_in_suit",
    "to_partner": "leading better_in_suit paired",
    "ruff_opposite": "leading better_in_suit from_open_hand partner_is_void",
    "partner_ruffs": "leading better_in_suit side_suit partner_is_void",
    "partner_may_ruff": "leading better_in_suit side_suit paired some_unseen",
    "last_of_suit": "last_of_suit side_suit",
    "shorten": "better_in_suit side_suit own_length",
    "shorten_partner": "better_in_suit side_suit partners_length",
    "keep_guard": "card_heads_its_suit card_over_worse against_over_card card_is_nearly_top",
    "keep_winner": "",
    "keep_exit": "better_is_higher",
    "take_it": "against_is_winning better_beats worse_stays_under",
    "ruff_it": "suit_is_led void better_is_trump better_beats worse_stays_under",
    "play_high": "others_follow better_beats better_is_higher",
    "ruff_high": "others_follow suit_is_led void worse_is_trump better_is_higher",
    "ruff_over_void": "suit_is_led void worse_is_trump seat_is_void seat_plays_later",
    "win_cheaply": "against_is_winning better_beats better_is_lower",
    "finesse": "others_follow better_beats against_over_better worse_is_top",
    "would_be_beaten": "others_follow against_over_worse better_is_lower",
    "would_be_ruffed": "suit_is_led side_suit rival seat_is_void seat_plays_later",
    "would_be_overruffed": "others_follow void worse_is_trump",
    "throw_a_loser": "worse_is_trump better_stays_under",
    "hold_up": "worse_beats",
    "partner_has_it": "partner_is_winning against_is_winning better_stays_under",
    "partner_plays_later": "partner_plays_later",
    "partner_must_raise": "strict partner_plays_later better_is_lower",
    "unblock": "strict paired better_is_higher",
    "keep_small_to_lead": "paired better_is_higher can_cross",
    "keep_for_partner": "paired worse_in_suit",
    "partner_needs_tricks": "partner_is_short",
    "make_way": "partner_is_short better_in_suit",
    "draw_for_partner": "leading partner_is_short better_is_trump",
    "spare_partner": "leading partner_is_short worse_in_suit",
    "deny_the_trick": "rival seat_is_short",
    "deny_a_ruff": "leading rival seat_is_short seat_is_void worse_in_suit side_suit",
    "deny_the_suit": "leading rival seat_is_short worse_in_suit",
    "keep_a_stopper": "rival seat_is_short worse_in_suit",
    "keep_the_top": "rival seat_is_short worse_is_top against_under_worse against_is_next_best",
    "attack_the_suit": "leading rival seat_is_short better_in_suit",
    "draw_against": "leading rival seat_is_short better_is_trump",
    "wear_down_trumps": "leading rival seat_is_short better_in_suit side_suit",
    "enough_tricks": "limit",
    "nil_stay_under": "on_nil",
    "nil_shed": "on_nil",
    "nil_keep_low": "on_nil card_is_held card_over_worse",
    "cover_nil": "partner_on_nil partner_plays_later",
    "overtake_nil": "partner_on_nil partner_is_winning against_is_winning better_beats",
    "keep_cover": "partner_on_nil",
    "let_nil_discard": "leading partner_on_nil partner_is_void better_in_suit",
    "leave_it_to_nil": "rival seat_on_nil seat_is_winning against_is_winning better_stays_under",
    "play_under_nil": "rival seat_on_nil seat_plays_later",
    "keep_low_for_nil": "rival seat_on_nil better_is_higher",
    "no_discard_for_nil": "leading rival seat_on_nil seat_is_void worse_in_suit",
    "no_shelter_for_nil": "rival seat_on_nil seat_plays_later",
    "lead_at_nil": "rival seat_on_nil better_beats",
    "shed_over_nil": "rival seat_on_nil",
    "strip_nil": "leading rival seat_on_nil better_in_suit",
}
