"""What the browser's check of the shuffle makes of prepared frames, and of a record."""

import json

import msgspec
from playwright.sync_api import expect

from game.engine import shuffle
from game.engine.games import MODES, Gommeli, Ihaleli
from game.engine.live.clock import Timing
from game.engine.live.commands import AddSalt, TakeBotSeat
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import apply
from game.engine.live.views import match_view
from game.engine.match import Terms
from tests.browser.accessibility import assert_accessible
from tests.browser.scenes import played_until

# Feeds frames to a witness as a socket would, and gives its findings for the last.
WITNESS = """async (frames) => {
    const { Witness } = await import("/static/0123456789/game/table/fairness/witness.js");
    localStorage.clear();
    crypto.getRandomValues = (bytes) => bytes.fill(0xaa);
    return new Promise((resolve) => {
        const witness = new Witness((findings) => findings.length && resolve(findings));
        frames.forEach((frame) => witness.observe(frame));
    });
}"""
SECRETS = ["01" * 32, "02" * 32]
SALTS = ["a" * 32, "", "", ""]


def frame(index=None, phase="done", match="one", salts=SALTS, secrets=SECRETS, **changes):
    """For seat 0, before the first deal or in one."""
    dealt = index is not None
    told = {
        "commitments": list(map(shuffle.commitment, SECRETS)),
        "bots": [1, 2, 3],
        "wants_salt": not dealt,
        "salts": salts if dealt else None,
        "secrets": secrets[: index + (phase == "done")] if dealt else [],
    }
    deal = dealt and {
        "phase": phase,
        "dealer": (shuffle.first_dealer(SECRETS[0], salts) + index) % 4,
        "hand": shuffle.shuffled(Ihaleli(), SECRETS[index], salts).hands[0],
        **dict.fromkeys(["plays", "trick", "last_trick", "kitty", "buried"], ()),
        "seen_hands": {},
        **changes,
    }
    view = {"seat": 0, "players": [], "shuffle": told, "deal_index": index or 0, "deal": deal}
    view |= {"seats": 4, "hand_size": 13}
    return json.loads(msgspec.json.encode({"match": match, "view": view}))


def test_what_a_witness_makes_of_each_story(new_player):
    page = new_player(member=False).page
    page.goto("/fairness/")
    others = [SALTS[0], "", "b" * 32, ""]
    theirs = ["b" * 32, "", "", ""]
    wrong_dealer = (shuffle.first_dealer(SECRETS[0], SALTS) + 1) % 4
    stories = {
        "honest": ([frame(), frame(0), frame(1)], ["fair", "fair"]),
        "gone as a deal ended": ([frame(), frame(0, "bid"), frame(1)], ["missed", "fair"]),
        "a card short": (
            [frame(), frame(0, hand=shuffle.shuffled(Ihaleli(), SECRETS[0], SALTS).hands[0][1:])],
            ["missed"],
        ),
        "another device": ([frame(0, "bid"), frame(0)], ["no-salt"]),
        "salt replaced": (
            [frame(), frame(0, "bid", salts=theirs), frame(0, salts=theirs)],
            ["salt"],
        ),
        "asleep while another device played": ([frame(), frame(0, salts=theirs)], ["late"]),
        "salt dropped": ([frame(), frame(0, salts=[""] * 4)], ["late"]),
        "match dropped": ([frame(match="zero"), frame(), frame(0)], ["restarted"]),
        "secret held back": ([frame(), frame(0, secrets=[])], ["secret"]),
        "wrong dealer": ([frame(), frame(0, "bid", dealer=wrong_dealer), frame(0)], ["dealer"]),
        "salts changed later": ([frame(), frame(0), frame(1, salts=others)], ["fair", "cards"]),
        "a fifth salt": ([frame(), frame(0, salts=[*SALTS, "b" * 32])], ["cards"]),
    }
    found = {name: page.evaluate(WITNESS, frames) for name, (frames, _) in stories.items()}
    assert found == {name: findings for name, (_, findings) in stories.items()}

    page.evaluate("delete Crypto.prototype.subtle")  # as on a page without HTTPS
    assert page.evaluate(WITNESS, [frame(), frame(0)]) == ["insecure"]
    assert page.evaluate(WITNESS, [frame(), frame(0, salts=others)]) == ["bot-salt"]


# Each tab draws other random numbers, and hears of the other's notes only a moment later.
TWO_TABS = """async ([asked, ...frames]) => {
    const { Witness } = await import("/static/0123456789/game/table/fairness/witness.js");
    localStorage.clear();
    let draws = 0;
    crypto.getRandomValues = (bytes) => bytes.fill(0xaa + draws++);
    const [first, second] = [new Witness(() => {}), new Witness(() => {})];
    const before = { ...localStorage };
    const salts = [first.observe(asked)];
    localStorage.clear();
    Object.assign(localStorage, before);
    salts.push(second.observe(asked));

    frames.forEach((frame) => first.observe(frame));
    second.observe(frames.at(-1));  // It slept through the first deal.
    const reloaded = new Promise((resolve) =>
        new Witness((findings) => findings.length && resolve(findings)).observe(frames.at(-1)));
    return [salts, await reloaded];
}"""


def test_two_tabs_agree_on_a_salt_and_keep_each_others_marks(new_player):
    page = new_player(member=False).page
    page.goto("/fairness/")
    salts, findings = page.evaluate(TWO_TABS, [frame(), frame(0), frame(1)])
    assert (salts, findings) == ([SALTS[0]] * 2, ["fair", "fair"])


def one_deal(game, seat, newcomer=False):
    """What a seat is sent. All the other seats' salts are in first."""
    bots = (seat,) if newcomer else ()
    state = LiveMatch.begin(Terms(game, 1), Timing.of(game.speeds[0]), SECRETS[:1], bots, 0)
    states = [] if newcomer else [state]
    for each in game.every_seat:
        state = apply(state, AddSalt(each, SALTS[0] if each == seat else "b" * 32), 0).state
    if newcomer:
        state = apply(state, TakeBotSeat(seat), 0).state

    def note(state):
        if len(state.match.deal.plays) <= game.seats or state.finished:
            states.append(state)
        return state.finished

    played_until(state, note)
    frames = [{"match": "one", "view": match_view(state, seat, 0)} for state in states]
    return json.loads(msgspec.json.encode(frames))


def test_every_game_is_checked_from_every_seat(new_player):
    page = new_player(member=False).page
    page.goto("/fairness/")
    for game in (*MODES.values(), Gommeli(blind=True)):
        for seat in game.every_seat:
            assert page.evaluate(WITNESS, one_deal(game, seat)) == ["fair"], (game, seat)
        assert page.evaluate(WITNESS, one_deal(game, 1, newcomer=True)) == ["newcomer"], game

    for pile in ("kitty", "buried"):
        *frames, last = one_deal(Gommeli(), 0)
        deal = last["view"]["deal"]
        deal[pile][0] = next(card for seat, card in deal["plays"] if seat != deal["declarer"])
        assert page.evaluate(WITNESS, [*frames, last]) == ["cards"], pile

    frames = one_deal(MODES["ihaleli-partners"], 0)
    deal = frames[-2]["view"]["deal"]
    [seen] = deal["seen_hands"].values()
    seen[0] = deal["hand"][0]
    assert page.evaluate(WITNESS, frames) == ["cards"]


def test_the_fairness_page_holds_a_record_against_what_this_browser_saved(new_player, tmp_path):
    page = new_player(member=False, locale="en-GB").page

    def outcome(salts, variant="ihaleli"):
        hands, kitty = shuffle.shuffled(MODES[variant], SECRETS[0], salts)
        deal = {
            "dealer": shuffle.first_dealer(SECRETS[0], salts),
            "commitment": shuffle.commitment(SECRETS[0]),
            "secret": SECRETS[0],
            "hands": hands,
            **({"kitty": kitty} if kitty else {}),
            "moves": [],
        }
        record = {"format": 1, "variant": variant, "salts": salts, "deals": [deal]}
        (tmp_path / "batak.json").write_text(json.dumps(record, indent=2), "utf-16")
        page.set_input_files("[name=file]", tmp_path / "batak.json")
        with page.expect_navigation():
            page.click('[data-action="check-record"]')
        expect(page.locator(".verdict h3")).to_contain_text("Every deal fits its shuffle")
        return page.locator(".own-check p:visible").get_attribute("data-outcome")

    page.goto("/fairness/")
    assert outcome(SALTS) == "unknown"
    page.evaluate(WITNESS, [frame(), frame(0)])
    assert outcome(SALTS) == "fair"
    assert outcome(["c" * 32, "", "", ""]) == "mismatch"
    page.evaluate(WITNESS, one_deal(Gommeli(), 0))
    assert outcome([SALTS[0], "b" * 32, "b" * 32], "gommeli") == "fair"
    assert_accessible(page)
