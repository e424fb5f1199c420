"""The daily match: a day's cards, a member's try, its result, and the week's table."""
