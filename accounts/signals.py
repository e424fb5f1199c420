from django.dispatch import Signal

# With `member`, inside the transaction that makes them one, in whatever way: a guest's too.
signed_up = Signal()

# With `member` and `former`, in the transaction that gives them back a deleted account's record.
came_back = Signal()

# With `member`, under their lock and before their seat is freed. It may come again during one ban.
banned = Signal()

# With `guest` and `member`, under the locks of both: the guest's browser is logging in as that
# member. The guest is logged out next, for good.
guest_logged_in = Signal()

# With `member`, in the transaction that ends some of their logins from elsewhere.
logins_ended = Signal()

# With `guest`, at each page of their signing up.
signing_up = Signal()
