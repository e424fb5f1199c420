"""The match record: its format, reading it from a file, and the referee that replays it."""
