"""The checks of `doctor` that reach out. Those that a page can afford are in game.operations."""
