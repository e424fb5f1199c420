"""The rules of Batak as pure functions over immutable values.

Nothing here imports Django, reads a clock or draws a random number: time and secrets are passed in.
To read it as a rule book, go `games`, `bidding`, `play`, `scoring`, `deal`, `match`, `standings`.
"""
