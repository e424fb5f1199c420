"""A member's profile, wallet, settings and data, and the leaderboards."""
