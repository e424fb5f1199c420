"""Tournaments. A tournament's lock comes after its members', and before any match's or table's."""
