"""The daily match: today's four, one day's results, two lines side by side, and the week."""
