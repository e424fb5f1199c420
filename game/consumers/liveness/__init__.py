"""Whether a socket, its login and this process are still alive."""
