"""Seats are numbered from 0, in order of play. A game says how many there are."""

from typing import TypeVar

T = TypeVar("T")

Seat = int
BySeat = tuple[T, ...]
Side = tuple[Seat, ...]  # the seats that are placed together


def with_seat(values: BySeat[T], seat: Seat, value: T) -> BySeat[T]:
    """`values` with one seat's entry replaced."""
    return (*values[:seat], value, *values[seat + 1 :])


SEATS: tuple[Seat, ...] = (0, 1, 2, 3)  # TEMPORARY, with the two below


def after(seat: Seat, steps: int = 1) -> Seat:
    return (seat + steps) % 4


def opposite(seat: Seat) -> Seat:
    return after(seat, 2)
