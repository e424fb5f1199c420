"""Skill and luck: what the decisions of each player cost, and what their cards were worth."""
