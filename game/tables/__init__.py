"""Tables and their seats: opening one, sitting down, quick play and the rematch."""
