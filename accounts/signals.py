from django.dispatch import Signal

# With `member`, inside the transaction that makes them one, by whatever door: a guest's too.
signed_up = Signal()
