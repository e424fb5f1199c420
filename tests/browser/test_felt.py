"""What a player does on the felt, from prepared positions."""

import itertools

import pytest
from playwright.sync_api import expect

from game.engine import games
from game.engine.cards import of_suit, rank_of
from game.engine.live.commands import ClaimRest, SetPaused, Tick
from game.engine.live.transitions import apply
from tests.browser.accessibility import assert_accessible
from tests.browser.player import LEGAL
from tests.browser.scenes import (
    NAMES,
    SIZES,
    Theatre,
    after,
    at_every_size,
    away,
    dealt,
    in_phase,
    may_claim,
    played_until,
    with_cards_played,
)
from tests.support.servers import wait_for

LONGEST_ROW = 8
KEYS = "cards => cards.map((card) => card.dataset.key)"
ROWS = """() => Object.values(Object.groupBy(
    [...document.querySelectorAll(".hand .card")].sort((a, b) => a.offsetLeft - b.offsetLeft),
    (card) => card.offsetTop,
)).map((row) => row.map((card) => card.dataset.key))"""

UNDER_THE_HINT = """() => [...document.querySelectorAll("#stage [data-move], .trick b")]
    .filter((each) => {
        const box = each.getBoundingClientRect();
        return document.elementFromPoint(box.x + 6, box.y + box.height / 2).closest(".advice");
    })
    .map((each) => each.textContent)"""


@pytest.fixture
def theatre(new_player, unhurried):
    return Theatre(new_player(site=unhurried, locale="en-GB"))


def cards(page, selector):
    return page.locator(f"{selector} .card").evaluate_all(KEYS)


def moves_sent(theatre):
    return [(sent["step"], sent["move"]) for sent in theatre.sent()]


def test_a_burial_is_picked_changed_and_confirmed_and_outlives_a_reload(theatre):
    page, state = theatre.page, in_phase(dealt(games.Gommeli()), "bury")
    seat, deal = state.match.deal.declarer, state.match.deal
    frames = theatre.frames(state, seat)
    theatre.receive(*frames)
    theatre.player.expect_phase("bury")
    assert sorted(cards(page, ".hand")) == sorted(deal.hands[seat])
    assert sorted(page.locator(".from-kitty").evaluate_all(KEYS)) == sorted(deal.kitty)

    *picked, spare = deal.hands[seat][::4]
    for card in (*picked, spare):
        page.press(f'[data-move="bury {card}"]', "Enter")
    expect(page.locator("#toast")).to_contain_text("Put one of the picked cards back")
    expect(page.locator(LEGAL)).to_have_attribute("data-move", "bury")
    assert_accessible(page)
    for card in (picked.pop(), spare):
        page.press(f'[data-move="bury {card}"]', "Enter")
    picked.append(spare)
    assert theatre.sent() == []

    page.click(LEGAL)
    for card in picked:
        assert moves_sent(theatre) == [(state.step, f"bury {card}")]
        state = after(state, f"bury {card}")
        if card == picked[1]:
            page.reload()
            theatre.receive(frames[0])
        theatre.go_on(state, seat)
    assert sorted(cards(page, ".pile")) == sorted(picked)
    expect(page.get_by_role("log")).to_contain_text("The cards are buried.")

    theatre.show(state, games.Gommeli().after(seat))
    assert cards(page, ".pile") == []
    theatre.show(in_phase(state, "done"), None)
    assert cards(page, ".result .piles") == [*deal.kitty, *picked]


def test_a_hint_marks_a_whole_burial_and_picks_are_dropped_when_the_clock_buries(theatre):
    page, state = theatre.page, in_phase(dealt(games.Gommeli(blind=True)), "bury")
    seat = state.match.deal.declarer
    theatre.show(state, seat)
    expect(page.locator(".pile .back")).to_have_count(4)
    first, *further = state.deal_view(seat).legal[-4:]
    hint = {"match": theatre.code, "step": state.step, "move": first, "further": further}
    theatre.receive({"type": "hint", **hint})
    assert sorted(page.locator(".advised").evaluate_all(KEYS)) == sorted(
        move[-2:] for move in (first, *further)
    )
    for _ in range(4):
        theatre.player.move_if_able()
    expect(page.locator(".picked")).to_have_count(4)
    theatre.go_on(apply(state, Tick(), state.due_at).state, seat)
    theatre.player.expect_phase("play")
    expect(page.locator(".picked")).to_have_count(0)
    assert theatre.sent() == []


def test_everyone_is_told_whose_card_is_due_and_who_chooses_it(theatre):
    page, state = theatre.page, with_cards_played(dealt(games.MODES["ihaleli-partners"]), 2)
    deal, owner = state.match.deal, state.open_seat
    declarer, prompt = deal.declarer, page.locator("#prompt")
    for seat, shown, told in [
        (None, owner, f"You are watching. {NAMES[declarer]} plays for their partner."),
        ((owner + 1) % 4, owner, f"{NAMES[declarer]} plays for their partner."),
        (owner, declarer, "Your partner is choosing your card."),
        (declarer, owner, "Play one of your partner's cards."),
    ]:
        theatre.show(state, seat)
        expect(prompt).to_have_text(told)
        assert sorted(cards(page, ".open-hand")) == sorted(deal.hands[shown])
        assert sorted(cards(page, ".due")) == sorted(deal.hands[owner])
        expect(theatre.player.seat(owner)).to_contain_class("to-move")
        expect(theatre.player.seat(declarer).get_by_role("timer")).to_be_visible()
    assert_accessible(page)

    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    [(_, move)] = moves_sent(theatre)
    assert move[-2:] in deal.hands[owner]
    expect(page.locator(f'.trick [data-key="{move[-2:]}"]')).to_have_attribute("data-place", "top")

    theatre.show(state, owner)
    page.locator(".hand .card").first.press("Enter")
    expect(page.locator("#toast")).to_have_text("Your partner chooses these cards.")
    theatre.show(away(state, declarer), owner)
    expect(prompt).to_have_text("Play one of your own cards.")


def test_a_claim_is_offered_to_one_seat_and_played_out_for_all(theatre):
    page, state = theatre.page, played_until(dealt(games.Ihaleli(), length=11), may_claim)
    [seat] = state.to_choose
    theatre.show(state, (seat + 1) % 4)
    expect(page.locator('[data-action="claim"]')).to_have_count(0)
    theatre.show(state, seat)
    theatre.player.action("claim").click()
    assert theatre.sent() == [{"type": "claim", "step": state.step}]
    theatre.go_on(apply(state, ClaimRest(seat, state.step), 0).state, seat)
    for told in (page.locator("#prompt"), page.get_by_role("log")):
        expect(told).to_contain_text(f"{NAMES[seat]}: the rest are mine!")


def test_rows_break_between_suits_with_trumps_first_in_the_remembered_order(theatre):
    page = theatre.page
    for seed, game in itertools.product(range(6), (games.Ihaleli(), games.Gommeli())):
        state = in_phase(dealt(game, seed), "trump")
        state = after(state, f"trump {'SHDC'[seed % 4]}")
        theatre.show(state, state.match.deal.declarer)
        rows = page.evaluate(ROWS)
        runs = [suit for row in rows for suit, _ in itertools.groupby(card[1] for card in row)]
        assert len(rows) > 1
        held = [card[1] for row in rows for card in row]
        assert all(runs.count(suit) == 1 or held.count(suit) > LONGEST_ROW for suit in runs), rows
        assert runs[0] == state.match.deal.trump
    theatre.player.toggle_option("lowCardsFirst")
    page.reload()
    theatre.show(state, state.match.deal.declarer)
    shown = [card for row in page.evaluate(ROWS) for card in row]
    trumps = of_suit(state.match.deal.hands[state.match.deal.declarer], state.match.deal.trump)
    assert shown[: len(trumps)] == sorted(trumps, key=rank_of)


def test_a_hint_says_why_and_marks_the_cards_that_it_speaks_of(theatre):
    page, bidding = theatre.page, dealt(games.Ihaleli())
    [seat], mentioned = bidding.to_choose, page.locator(".mentioned")
    first, second, *_ = bidding.match.deal.hands[seat]
    tricks = [
        {"suit": "H", "tricks": 5.44, "cards": [first]},
        {"suit": "S", "tricks": 3, "cards": [second]},
    ]
    theatre.show(bidding, seat)
    hint = {"type": "hint", "match": theatre.code, "why": "Because.", "effect": "It pays."}
    theatre.receive(hint | {"step": bidding.step, "move": "bid 5", "tricks": tricks})
    expect(page.locator(".advice p")).to_have_text(["Because.", "It pays."])
    expect(page.locator(".estimates button")).to_have_text(["5.4", "3"])
    expect(mentioned).to_have_attribute("data-key", first)
    page.press('.estimates [data-key="S"]', "Enter")
    expect(mentioned).to_have_attribute("data-key", second)
    assert at_every_size(page, UNDER_THE_HINT) == []
    assert_accessible(page)

    playing = with_cards_played(bidding, 1)
    view = playing.deal_view(playing.to_choose[0])
    theatre.go_on(playing, view.seat)
    expect(page.locator(".advice")).to_have_count(0)
    led = view.trick[0].card
    theatre.receive(hint | {"step": playing.step, "move": view.legal[0], "cards": [led]})
    expect(page.locator(".trick .mentioned")).to_have_attribute("data-key", led)
    assert at_every_size(page, UNDER_THE_HINT) == []


def test_the_nil_a_claim_and_a_blind_kitty_are_explained_on_the_felt(theatre):
    page, explanation = theatre.page, theatre.page.locator("#explanation")
    theatre.show(dealt(games.KozMaca()), 0)
    expect(page.locator('[data-move="bid 0"]')).to_have_accessible_description(
        "Nil is a promise to take no trick: +50 if you keep it, −50 if not."
    )
    claimable = played_until(dealt(games.Ihaleli(), length=11), may_claim)
    theatre.show(claimable, claimable.to_choose[0])
    expect(explanation).to_contain_text("Every trick left is yours.")

    state = in_phase(dealt(games.Gommeli(blind=True)), "play")
    deal = state.match.deal
    theatre.show(state, deal.declarer)
    assert sorted(page.locator(".from-kitty").evaluate_all(KEYS)) == sorted(deal.kitty)
    expect(explanation).to_contain_text("came from the kitty")
    theatre.go_on(with_cards_played(state, 1), deal.declarer)
    expect(page.locator(".from-kitty")).to_have_count(0)


def test_the_rules_are_one_tap_away(theatre):
    theatre.show(dealt(games.Ihaleli()), 0)
    theatre.player.action("rules").click()
    expect(theatre.page.locator("dialog")).to_contain_text("A player who has passed cannot come")
    expect(theatre.page.locator("dialog h2").first).to_be_in_viewport()
    assert_accessible(theatre.page)


def test_a_finger_lifts_a_card_unless_its_player_has_chosen_one_tap(new_player, unhurried):
    theatre = Theatre(new_player(site=unhurried, has_touch=True))
    state = in_phase(dealt(games.KozMaca()), "play")
    view = state.deal_view(state.to_choose[0])
    theatre.show(state, view.seat)
    cards, corner = theatre.page.locator(".hand .card"), {"x": 15, "y": 20}
    cards.first.tap(position=corner)
    expect(theatre.page.locator(".lifted")).to_have_count(1)
    assert theatre.sent() == []

    theatre.player.toggle_option("oneTap")
    move = cards.last.get_attribute("data-move")
    cards.last.tap(position=corner)
    assert moves_sent(theatre) == [(state.step, move)]


def test_a_tip_is_shown_until_it_is_dismissed_or_acted_on(theatre):
    page, bidding = theatre.page, dealt(games.Ihaleli())
    tip, [seat] = page.locator(".prompt small"), bidding.to_choose
    theatre.show(bidding, seat)
    expect(tip).to_contain_text("A bid is the tricks you promise.")
    page.locator(".hand .card").first.press("Enter")
    expect(page.locator("#toast")).to_have_text("Cards are played once the bidding is over.")
    page.press('[data-move="bid 5"]', "Enter")
    theatre.show(in_phase(bidding, "trump"), seat)
    theatre.player.action("dismiss-tip").click()
    expect(tip).to_have_count(0)

    page.reload()
    for phase, tips in ("bid", 0), ("trump", 0), ("play", 1):
        theatre.show(in_phase(bidding, phase), seat)
        expect(tip).to_have_count(tips)


def test_no_bid_takes_the_place_of_the_way_back(theatre):
    page, bidding = theatre.page, dealt(games.KozMaca(lowest_bid=1))
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        theatre.show(away(in_phase(bidding, "done"), 0), 0)
        box = theatre.player.action("back").bounding_box()
        theatre.show(away(bidding, 0), 0)
        assert theatre.player.action("back").bounding_box() == box
        theatre.show(bidding, 0)
        bids = page.locator(".controls").bounding_box()
        assert bids["y"] + bids["height"] < box["y"] or bids["x"] + bids["width"] < box["x"]


def test_a_sole_card_says_that_it_played_itself(theatre):
    def has_one_card(state):
        return len(state.deal_view(0).legal) == 1 and state.match.deal.phase == "play"

    theatre.player.toggle_option("playSoleCard")
    theatre.show(played_until(dealt(games.Ihaleli()), has_one_card), 0)
    [sent] = wait_for(theatre.sent, "the card")
    assert sent["automatic"] is True


def test_a_solo_player_sets_the_pace(theatre):
    player, state = theatre.player, dealt(games.Ihaleli())
    theatre.show(state, 0)
    player.open_menu()
    theatre.page.press('[data-action="pace"][data-key="fast"]', "Enter")
    player.action("pause").press("Enter")
    theatre.go_on(apply(state, SetPaused(True), 0).state, 0)
    player.action("resume").press("Enter")
    theatre.show(in_phase(state, "done"), 0)
    player.action("next-deal").press("Enter")
    assert theatre.sent() == [
        {"type": "pace", "pace": "fast"},
        {"type": "pause", "paused": True},
        {"type": "pause", "paused": False},
        {"type": "next_deal"},
    ]


def test_seats_are_marked_as_forfeited_muted_and_blocked(theatre):
    state = in_phase(dealt(games.MODES["kozmaca-partners"], stake=100), "play")
    theatre.show(after(state, "surrender", 1), 0)
    blocks = {NAMES[1]: "mute", NAMES[2]: "block"}
    theatre.receive({"type": "chat", "lines": [], "deleted": [], "whole": True, "blocks": blocks})
    seats = [theatre.player.seat(seat) for seat in range(4)]
    assert ["Forfeited" in seat.text_content() for seat in seats] == [False, True, False, True]
    expect(seats[1].get_by_role("img", name="Muted")).to_be_visible()
    expect(seats[2].get_by_role("img", name="Blocked")).to_be_visible()
    expect(theatre.page.locator(".unheard")).to_have_count(2)
