"""A match from its start to its settling, and what the expert says of it."""
