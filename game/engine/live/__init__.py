"""A match as it is played at a table: the rules, plus secrets, clocks and who holds each seat.

`transitions.apply(state, command, now)` is the only way that a live match changes.
"""
