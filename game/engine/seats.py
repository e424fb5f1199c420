"""Four seats, numbered in order of play."""

from typing import TypeVar

T = TypeVar("T")

Seat = int
BySeat = tuple[T, ...]

SEATS: tuple[Seat, ...] = (0, 1, 2, 3)


def after(seat: Seat, steps: int = 1) -> Seat:
    return (seat + steps) % len(SEATS)


def opposite(seat: Seat) -> Seat:
    return after(seat, 2)


def with_seat(values: BySeat[T], seat: Seat, value: T) -> BySeat[T]:
    """`values` with one seat's entry replaced."""
    return (*values[:seat], value, *values[seat + 1 :])
