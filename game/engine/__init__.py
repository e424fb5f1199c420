"""The rules of Batak as pure functions over immutable values.

Nothing here imports Django, reads a clock or draws a random number: time and secrets are passed in.
Each file in `games` is a page of the rule book, made of the parts in `bidding`, `play` and
`scoring`. `deal`, `match` and `standings` play any game by what it says.
"""
