"""Opening a table, its seats, quick play and the rematch."""
