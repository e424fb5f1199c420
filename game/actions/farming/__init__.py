"""Finding accounts that lose to one another on purpose, and what staff do about them."""
