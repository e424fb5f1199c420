"""The lobby, the ways to a seat, and the table's page."""
