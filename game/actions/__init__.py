"""Every write to tables and matches. An action commits first, and only then tells anyone.

Locks are taken in one order, so that actions cannot deadlock: a member, a match, its table, and
then accounts in the ledger.
"""
