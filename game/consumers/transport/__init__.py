"""How messages get in and out: the receive loop, admission, limits and threads."""
