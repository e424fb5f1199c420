import numpy as np
import pytest
from numba.core.errors import NumbaError

from game.bots.expert.kernel.compiler import compiled, entry_point


def test_numba_still_leaves_its_runtime_out_of_compiled_functions():
    """The option for that has a private name. Without the runtime, nothing can be allocated."""

    @compiled
    def allocate():
        return np.empty(1)

    with pytest.raises(NumbaError, match="NRT"):
        entry_point(lambda: allocate())()
