"""The consumers, and what goes over their sockets."""
