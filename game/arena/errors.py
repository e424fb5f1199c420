class ArenaError(Exception):
    """The contest cannot go on. The message is one line that names the cause."""
