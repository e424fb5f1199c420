"""Every write to gold and ratings.

A transaction locks all the accounts that it needs at once, in the order of their keys. A member's
wallet is the lock for their ratings, tallies and reputation too.
"""
