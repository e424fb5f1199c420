"""Django looks for an app's models here."""

import game.matches.clocks.models  # noqa: F401
from game import features

features.modules("models")
