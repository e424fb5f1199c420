"""A table's socket. docs/protocol.md describes what goes over it."""
