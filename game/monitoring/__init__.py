"""What an operator sees of the game: its logs and its metrics."""
