from django.dispatch import Signal

# With `request`, `tournament` and its page's `context`, to which a receiver adds its own part.
showing_tournament = Signal()
