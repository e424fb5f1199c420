"""Friendships, and invitations to a table."""
