"""The daily match: the CPU that a member costs, the wait for a bot, and its pages."""
