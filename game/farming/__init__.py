"""Finding accounts that lose to one another on purpose."""
