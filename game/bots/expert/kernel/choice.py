"""The moves open to a seat, as the network sees and rates them."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.bots.expert.kernel.compiler import layout
from game.bots.expert.kernel.features import MOVE_SLOTS, POSITION_SLOTS
from game.bots.expert.kernel.position import Floats, Integers

MOST_MOVES = 20
NEURONS = 64


class Choice:
    """A work sheet that is filled anew for each position, so that a playout allocates nothing."""

    length: int
    moves: Annotated[Integers, np.int64, MOST_MOVES]
    position_rows: Annotated[NDArray[np.uint64], np.uint64, POSITION_SLOTS]
    move_rows: Annotated[NDArray[np.uint64], np.uint64, (MOST_MOVES, MOVE_SLOTS)]
    position_input: Annotated[NDArray[np.int16], np.int16, NEURONS]
    ratings: Annotated[Floats, np.float64, MOST_MOVES]  # in points; only differences mean anything
    chances: Annotated[Floats, np.float64, MOST_MOVES]


CHOICE = layout(Choice)
