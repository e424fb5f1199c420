"""Every phase of every game, on every size of screen, with the longest names.

From 360 by 640 on, no text is smaller than 14 px.
"""

from functools import cache

from msgspec.structs import replace
from playwright.sync_api import expect

from game.engine import games
from game.engine.bidding import Auction
from game.engine.live.commands import ClaimRest, SetPaused
from game.engine.live.players import Control
from game.engine.live.practice import Practice
from game.engine.live.transitions import apply
from tests.browser.scenes import (
    Theatre,
    after,
    away,
    dealt,
    in_phase,
    may_claim,
    played_until,
    with_cards_played,
    with_player,
)


class FiveHanded(games.Gommeli, frozen=True, tag="five-handed"):
    seats, hand_size, kitty_size = 5, 10, 2
    prizes = (4, 1)

    @property
    def bidding(self):
        return Auction(lowest=3, highest=10, forced=2)


GAMES = {**games.MODES, "five-handed": FiveHanded()}


def phases_of(game):
    """As the one who is to choose sees each, and then with the last card of a trick due."""
    state = dealt(game)
    yield "bid", state, state.to_choose[0]
    for phase in ("trump", "bury"):
        state = played_until(
            state, lambda now, phase=phase: now.match.deal.phase in (phase, "play")
        )
        if state.match.deal.phase == phase:
            yield phase, state, state.to_choose[0]
    state = with_cards_played(state, game.seats - 1)
    yield "play", state, state.to_choose[0]
    yield "done", in_phase(state, "done"), 0


def open_hand_scenes():
    state = with_cards_played(dealt(games.MODES["ihaleli-partners"]), 2)
    declarer, owner = state.match.deal.declarer, state.open_seat
    for seat in (0, 1, 2, 3, None):
        yield f"open hand from {seat}", state, seat
    yield "open hand handed over", away(state, declarer), owner
    yield "open hand and away", away(state, declarer), declarer


def claim_scenes():
    state = played_until(dealt(games.Ihaleli(), length=11), may_claim)
    [seat] = state.to_choose
    yield "may claim", state, seat
    yield "claimed", apply(state, ClaimRest(seat, state.step), 0).state, None


def rarer_scenes():
    bidding = dealt(games.KozMaca(lowest_bid=1, open_bids=True))
    [seat] = bidding.to_choose
    yield "the most bids", bidding, seat
    blind = in_phase(dealt(games.Gommeli(blind=True)), "bury")
    yield "burying blind", blind, blind.to_choose[0]
    kitty_taken = in_phase(blind, "play")
    yield "the kitty has joined", kitty_taken, kitty_taken.to_choose[0]
    yield "away at a bid", away(bidding, seat), seat
    yield "away between deals", away(in_phase(bidding, "done"), seat), seat
    yield "in practice", replace(bidding, practice=Practice(), clockless=True), seat
    yield "paused", apply(bidding, SetPaused(True), 0).state, seat
    state = with_cards_played(dealt(games.MODES["kozmaca-partners"], stake=100), 3)
    state = with_player(after(state, "leave", 1), 2, silent_since=0)
    state = with_player(state, 3, control=Control.STAND_IN)
    yield "one left and two dropped", state, 0
    yield "taken over", state, 3
    yield "watching a burial", in_phase(dealt(games.Gommeli()), "bury"), None
    long_match = dealt(games.Ihaleli(), length=11)
    yield "tenth deal over", played_until(long_match, lambda now: len(now.match.sheet) == 10), 0
    for mode in ("gommeli", "ihaleli-partners"):
        yield f"{mode} finished", played_until(dealt(GAMES[mode]), lambda now: now.finished), 0


@cache
def every_scene():
    scenes = {
        f"{name} {phase}": (state, seat)
        for name, game in GAMES.items()
        for phase, state, seat in phases_of(game)
    }
    special = (*open_hand_scenes(), *claim_scenes(), *rarer_scenes())
    return scenes | {name: (state, seat) for name, state, seat in special}


def test_no_control_or_text_is_covered_or_off_screen(new_player, unhurried):
    """The browser is new, so each scene has its tip as well."""
    theatre = Theatre(new_player(site=unhurried))
    faults = theatre.faults(every_scene())
    assert not faults, "\n".join(faults)


def test_nor_with_large_cards_four_colours_and_the_phones_largest_text(new_player, unhurried):
    player = new_player(site=unhurried, has_touch=True)
    theatre, page = Theatre(player), player.page
    theatre.show(dealt(games.Ihaleli()), 0)
    card, name = page.locator(".hand .card").first, page.locator(".seat .name").first
    usual_card = card.bounding_box()
    expect(name).to_have_css("font-size", "14px")

    for option in ("largeCards", "fourColours", "oneTap"):
        player.toggle_option(option)
    assert card.bounding_box()["width"] > usual_card["width"] * 1.2
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.reload()
    theatre.show(dealt(games.Ihaleli()), 0)
    expect(name).to_have_css("font-size", "16.24px")  # All that this screen has room for.

    faults = theatre.faults(every_scene(), [(320, 500), (640, 360), (390, 844), (360, 640)])
    assert not faults, "\n".join(faults)
