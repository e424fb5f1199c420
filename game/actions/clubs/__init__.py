"""Clubs. A club's row is locked after its members', and before any tournament's."""
