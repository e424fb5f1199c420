"""A table's slowest move, by itself and beside each job that could hold the site up."""
