"""The expert's inner loops, in the subset of Python that Numba compiles.

To read it, go `bits`, `position`, `rules`, `features`, `network`, `worlds`, `playouts`,
`inference`, `wandering`. The training is in tests/bench/training.
"""
