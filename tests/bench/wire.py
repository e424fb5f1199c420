"""The bytes that a player is sent in a five-deal match, and what compressing them costs."""

import asyncio
import json
import random
import statistics
import tempfile
import time
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from websockets.asyncio.client import ClientConnection, connect

from tests.bench.measuring import Figures
from tests.bench.site import Site

RUNS = 3
TIME_SCALE = 0.02
MOST_SECONDS = 300
PRACTICE = {"kind": "practice", "mode": "ihaleli", "length": 5, "bot_level": "easy"}
SOCKETS_COMPRESSED = 100  # in turn, so that none finds its window in the processor's cache


class _Counting(ClientConnection):
    received = 0

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)


def run() -> Figures:
    with (
        tempfile.TemporaryDirectory() as directory,
        Site(Path(directory), TIME_SCALE, None, BATAK_PRELOAD_SEARCH="off") as site,
    ):
        tables = site.call("tests.bench.seeding.tables", [(1, PRACTICE)] * RUNS)
        runs = [asyncio.run(_match(site.url, code, session)) for code, [session] in tables]
    return {name: round(statistics.median(each[name] for each in runs), 3) for name in runs[0]}


async def _match(url: str, code: str, session: str) -> Figures:
    """One member has two sockets, which get the same frames."""

    def socket(compression: Literal["deflate"] | None) -> Any:
        return connect(
            f"ws{url.removeprefix('http')}/tables/{code}/socket/",
            additional_headers={"Cookie": f"sessionid={session}"},
            compression=compression,
            create_connection=_Counting,
            proxy=None,
        )

    async with asyncio.timeout(MOST_SECONDS), socket(None) as plain, socket("deflate") as packed:
        frames, _ = await asyncio.gather(_follow(plain, plays=False), _follow(packed, plays=True))
        return {
            "match_frames": len(frames),
            "plain_kb": plain.received / 1000,
            "compressed_kb": packed.received / 1000,
            "ratio": packed.received / plain.received,
            "cpu_us_per_frame": _micros_to_compress(frames),
        }


async def _follow(socket: ClientConnection, *, plays: bool) -> list[bytes]:
    """To the end of the match. Gives its `match` frames."""
    frames: list[bytes] = []
    answered = None
    while True:
        frame = json.loads(text := await socket.recv(decode=False))
        answer: dict[str, Any] = {"type": "pong"} if frame["type"] == "ping" else {}
        if frame["type"] == "table" and frame["table"]["status"] == "waiting":
            answer = {"type": "start", "version": frame["table"]["version"]}
        elif view := frame.get("view"):
            frames.append(text)
            if view["phase"] == "finished":
                return frames
            if view["shuffle"]["wants_salt"]:
                answer = {"type": "salt", "salt": "5" * 32}
            elif view["deal"] and view["deal"]["legal"] and view["step"] != answered:
                answered, move = view["step"], random.choice(view["deal"]["legal"][:2])
                answer = {"type": "move", "step": answered, "move": move}
        if answer and plays:
            await socket.send(json.dumps(answer))


def _micros_to_compress(frames: Sequence[bytes]) -> float:
    from batak_site.running import deflate  # It installs Daphne's event loop.

    options = {"wbits": -deflate.WINDOW_BITS, "memLevel": deflate.MEMORY_LEVEL}
    sockets = [zlib.compressobj(**options) for _ in range(SOCKETS_COMPRESSED)]  # type: ignore[arg-type]
    started = time.process_time()
    for frame in frames:
        for each in sockets:
            each.compress(frame)
            each.flush(zlib.Z_SYNC_FLUSH)
    return (time.process_time() - started) * 1e6 / len(frames) / len(sockets)
