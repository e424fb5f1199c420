"""Bots against bots, with the luck of the cards taken out. It needs no database."""


class ArenaError(Exception):
    """The contest cannot go on. The message is one line that names the cause."""

    def __init__(self, message: str, view: str = "") -> None:
        super().__init__(message)
        self.view = view  # in JSON, what a bot was given when it failed
