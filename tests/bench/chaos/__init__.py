"""Plays staked matches on a scratch stack while its parts are killed, and counts the damage."""
