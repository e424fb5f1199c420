from django.dispatch import Signal

# With `member`, inside the transaction that makes them one, by whatever door: a guest's too.
signed_up = Signal()

# With `member` and `former`, in the transaction that gives them back a deleted account's record.
came_back = Signal()
