"""People who meet for tournaments, and the seasons that those add up to."""
