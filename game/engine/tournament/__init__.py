"""Who sits where in a tournament's rounds, and who is ahead.

Both deal in teams. A team is what is ranked as one: a player, or a fixed pair.
"""

from game.engine.seats import BySeat

Team = int
Lineup = BySeat[Team | None]  # None for a bot. A fixed pair has both of its seats.

FEWEST_PLAYERS = 3
MOST_PLAYERS = 200
MOST_ROUNDS = 12
