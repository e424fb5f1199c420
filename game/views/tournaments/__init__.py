"""A tournament's pages and buttons. Its link is all that it takes to open them."""
