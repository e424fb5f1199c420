"""Why the expert's choice is better: facts that the seat can know, weighed by the search."""
