"""Seats are numbered from 0, in order of play. A game says how many there are."""

from typing import TypeVar

T = TypeVar("T")

Seat = int
BySeat = tuple[T, ...]
Side = tuple[Seat, ...]  # the seats that are placed together


def with_seat(values: BySeat[T], seat: Seat, value: T) -> BySeat[T]:
    """`values` with one seat's entry replaced."""
    return (*values[:seat], value, *values[seat + 1 :])
