"""The compiled kernel's cache on disk."""

import hashlib
import tempfile
from pathlib import Path
from typing import Any

import numba

from game.bots.expert import kernel, par, search
from game.bots.expert.kernel.inference import retrace
from game.bots.expert.kernel.network import rate_moves
from game.bots.expert.kernel.par import mean_points
from game.bots.expert.kernel.playouts import try_moves
from game.bots.expert.kernel.wandering import wander
from game.bots.expert.kernel.worlds import deal_worlds
from game.engine import bidding, scoring
from game.engine.cards import DECK
from game.engine.deal import Deal
from game.engine.games import Ihaleli
from game.engine.views import deal_view

ENTRY_POINTS: tuple[Any, ...] = (retrace, rate_moves, deal_worlds, wander, try_moves, mean_points)
# Constants of the engine's bidding and scoring are compiled in as well.
SOURCES = (Path(kernel.__file__).parent, Path(bidding.__file__), Path(scoring.__file__))


def load(cache_dir: Path) -> None:
    """Reads the search's machine code from the cache, or compiles and stores what is missing."""
    folder = cache_dir / fingerprint(*SOURCES)
    folder.mkdir(exist_ok=True)
    # Given a folder that it cannot write to, Numba would quietly use one beside the source.
    tempfile.TemporaryFile(dir=folder).close()
    numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
    for function in ENTRY_POINTS:
        function.enable_caching()
    _rehearse()


def fingerprint(*sources: Path) -> str:
    """Numba notices a change in a function's own file, but not in the files that it calls into."""
    digest = hashlib.sha256()
    for path in sources:
        for source in sorted(path.glob("*.py")) if path.is_dir() else [path]:
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _rehearse() -> None:
    """Calls every entry point, with the types that all later calls use."""
    game = Ihaleli()
    deal = Deal.begin(game, 0, (DECK[seat :: game.seats] for seat in game.every_seat))
    search.appraise(deal_view(deal, deal.first_seat), seed=0)
    par.par(game, deal.dealer, deal.hands, deal.kitty, seed=0)
