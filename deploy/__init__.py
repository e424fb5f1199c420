"""Runs the site on a Debian server, with nothing but Python's standard library."""
