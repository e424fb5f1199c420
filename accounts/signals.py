from django.dispatch import Signal

# With `member`, inside the transaction that creates them, by whatever door.
signed_up = Signal()
