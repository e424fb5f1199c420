from django.dispatch import Signal

# With `member`, inside the transaction that makes them one, by whatever door: a guest's too.
signed_up = Signal()

# With `member` and `former`, in the transaction that gives them back a deleted account's record.
came_back = Signal()

# With `member`, under their lock and before their seat is freed. It may come again during one ban.
banned = Signal()

# With `guest` and `member`, under the locks of both: the guest's browser has logged in as that
# member, and can never be the guest again.
guest_logged_in = Signal()
