"""A match from its first card to its settling."""
