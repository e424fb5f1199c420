"""Bots against bots, with the luck of the cards taken out. It needs no database."""
