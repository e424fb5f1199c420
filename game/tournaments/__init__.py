"""Turnuva: an evening of rounds. Its lock comes after its members', and before any match's."""
