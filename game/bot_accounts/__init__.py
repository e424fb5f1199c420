"""Accounts under which members' own programs play."""
