"""`backup` and `restore`. Neither ever replaces or deletes anything that was there."""
