"""Django looks for an app's models here."""

import game.chat.models
import game.clubs.models
import game.daily.models
import game.farming.models
import game.inbox.models
import game.matches.clocks.models
import game.matches.models
import game.moderation.models
import game.operations.models
import game.reviews.models
import game.tables.models
import game.tournaments.models  # noqa: F401
