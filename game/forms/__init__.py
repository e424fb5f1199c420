"""What people may type or choose, and what is wrong with the rest."""
