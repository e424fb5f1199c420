"""How well the figure of skill tells strong players from weak ones, in played matches."""
