"""Notices to a member, which any feature may send."""
