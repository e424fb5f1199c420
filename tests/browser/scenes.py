"""Prepared positions, shown on a real table page whose socket the test stands in for."""

import itertools
import json
import random
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.engine.live.clock import Timing
from game.engine.live.commands import AddSalt, MemberMove, Tick
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import apply
from game.engine.live.views import match_view
from game.engine.match import Terms
from game.engine.moves import parse_move
from game.engine.seats import with_seat

FAULTS = (Path(__file__).parent / "faults.js").read_text().strip().removesuffix(";")
NAMES = [
    "MuhammedMustafaKemal",
    "Şükrüye_Gümüşçüoğlu1",
    "AbdurrahmanÇelebi_34",
    "ÜmmügülsümÖzdemir_06",
    "WilhelminaWoodwardMW",
]
# What browsers' bars leave of small phones, both ways up; then tablets and computers.
SIZES = [
    *[(320, 500), (360, 560), (390, 664)],
    *[(568, 280), (568, 320), (667, 375), (800, 304), (851, 313), (640, 360)],
    *[(768, 1024), (1024, 768), (1366, 650), (360, 640)],
]
SOCKET = """
window.sent = [];
window.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    constructor() {
        window.receive = (...frames) =>
            frames.forEach((frame) => this.onmessage({data: JSON.stringify(frame)}));
        setTimeout(() => this.onopen());
        setInterval(() => this.onmessage?.({data: '{"type": "ping"}'}), 1000);
    }
    send(text) { if (!text.includes('"pong"')) sent.push(JSON.parse(text)); }
    close() {}
};"""


def narrowest_card(width, height):
    """From 360 by 640 on, either way up, each card shows a full target."""
    return 44 if min(width, height) >= 360 and max(width, height) >= 640 else 30


def dealt(game, seed=0, length=3, stake=0):
    secrets = [random.Random(f"{seed} {deal}").randbytes(32).hex() for deal in range(length)]
    state = LiveMatch.begin(Terms(game, length, stake), Timing.of(game.speeds[0]), secrets, (), 0)
    for seat in game.every_seat:
        state = apply(state, AddSalt(seat, f"{seat:032x}"), 0).state
    return state


def after(state, move, seat=None):
    seat = state.to_choose[0] if seat is None else seat
    return apply(state, MemberMove(seat, state.step, parse_move(move)), 0).state


def played_until(state, condition):
    """Whoever speaks first bids the least, the others pass, and all play their first legal card."""
    while not condition(state):
        assert not state.finished, "the match never got there"
        if not state.to_choose:
            state = apply(state, Tick(), state.due_at).state
            continue
        view = state.deal_view(state.to_choose[0])
        bids = [move for move in view.legal if move.startswith("bid") and move != "bid 0"]
        state = after(
            state, "pass" if view.calls and "pass" in view.legal else (bids or view.legal)[0]
        )
    return state


def in_phase(state, phase):
    return played_until(state, lambda state: state.match.deal.phase == phase)


def with_cards_played(state, count):
    return played_until(in_phase(state, "play"), lambda now: len(now.match.deal.plays) == count)


def may_claim(state):
    """With three tricks or more to go."""
    deal = state.to_choose and match_view(state, state.to_choose[0], 0).deal
    return deal and deal.can_claim and len(deal.hand) > 2


def with_player(state, seat, **changes):
    player = replace(state.players[seat], **changes)
    return replace(state, players=with_seat(state.players, seat, player))


def away(state, seat):
    return with_player(state, seat, missed_turns=2)


class Theatre:
    """One open page. Each scene is a match of its own to it, unless it goes on from the last."""

    def __init__(self, player):
        self.player, self.page = player, player.page
        self.page.add_init_script(SOCKET)
        # The server has no such matches, and so no notes for their results.
        self.page.route("**/matches/scene*/**", lambda route: route.fulfill(body=""))
        self.page.goto(player.visitor.post("/play/practice/", mode="ihaleli"))
        self.room = json.loads(self.page.text_content("#setup"))["frames"][0]
        self.codes, self.code = itertools.count(), None

    def frames(self, state, seat):
        self.code = f"scene{next(self.codes)}"
        table, seats = self.room["table"], state.terms.game.seats
        member = next(occupant for occupant in table["seats"] if occupant["name"])
        label = {
            key: value[:1] * seats if isinstance(value, list) else value
            for key, value in table["match"].items()
        }
        label |= {"code": self.code, "names": NAMES[:seats], "avatars": [member["avatar"]] * seats}
        table = table | {
            "status": "finished" if state.finished else "playing",
            "seats": [member | {"name": name} for name in NAMES[:seats]],
            "match": label,
        }
        return [
            self.room | {"seat": seat, "played": seat, "table": table},
            self.match_frame(state, seat),
        ]

    def match_frame(self, state, seat):
        view = json.loads(msgspec.json.encode(match_view(state, seat, state.clock_starts)))
        return {"type": "match", "match": self.code, "version": 1, "view": view}

    def receive(self, *frames):
        self.page.evaluate("frames => receive(...JSON.parse(frames))", json.dumps(frames))

    def show(self, state, seat):
        self.receive(*self.frames(state, seat))

    def go_on(self, state, seat):
        self.receive(self.match_frame(state, seat))

    def sent(self):
        """Since the last call, and salts aside."""
        return [sent for sent in self.page.evaluate("sent.splice(0)") if sent["type"] != "salt"]

    def faults(self, scenes, sizes=SIZES):
        """Of each scene at each size. A size is one call, so next to nothing is painted."""
        frames = {name: self.frames(state, seat) for name, (state, seat) in scenes.items()}
        self.page.evaluate("frames => { window.scenes = JSON.parse(frames) }", json.dumps(frames))
        walk = f"""narrowest => Object.entries(scenes).flatMap(([name, frames]) => {{
            receive(...frames);
            return ({FAULTS}\n)(narrowest, narrowest < 44 ? 0 : 14)
                .map((fault) => `${{name}}: ${{fault}}`);
        }})"""
        return at_every_size(self.page, walk, sizes)


def at_every_size(page, find_faults=FAULTS, sizes=SIZES):
    faults = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("() => new Promise(requestAnimationFrame)")  # The page has seen the resize.
        found = page.evaluate(find_faults, narrowest_card(width, height))
        faults += [f"{width}x{height} {fault}" for fault in found]
    return faults
