"""A club's pages and buttons."""
