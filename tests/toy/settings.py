"""The site, with one more game and one more feature."""

from batak_site.settings import *  # noqa: F403
from game.engine import games
from tests.toy.fives import Fives

games.register(Fives)

FEATURES.insert(0, "tests.toy.cheers")  # noqa: F405
