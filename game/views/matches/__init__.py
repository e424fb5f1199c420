"""A match that has ended: its result, replay and review."""
