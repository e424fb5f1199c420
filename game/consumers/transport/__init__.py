"""How messages get in and out: admission, limits and threads."""
