"""The site, with one more game."""

from batak_site.settings import *  # noqa: F403
from game.engine import games
from tests.toy.fives import Fives

games.register(Fives)
