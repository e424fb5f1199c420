"""Every write to tables and matches. An action commits first, and only then tells anyone.

Locks are taken in one order, a match before its table, so that actions cannot deadlock.
"""
