"""Lessons: short set positions that are played on the real table."""
