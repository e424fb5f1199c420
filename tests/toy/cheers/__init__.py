"""Cheers: a feature that exists only to show that one folder and one line are enough."""
