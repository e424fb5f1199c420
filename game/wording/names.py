"""What to call a seat that no member's name fits."""

from collections.abc import Mapping

from django.utils.translation import gettext

from game.engine.seats import Seat

# A member's name has no space, so nobody can share one of these.
BOT_NAMES = ("Bot Simit", "Bot Helva", "Bot Ayran", "Bot Salep", "Bot Lokum", "Bot Boza")
DELETED = ""  # in frames and records, the name of a member whose account is gone


def player_name(name: str | None, seat: Seat) -> str:
    """`name` is None for a bot."""
    return BOT_NAMES[seat] if name is None else name or gettext("Former member")


def seat_names(usernames: Mapping[Seat, str | None], seats: int) -> list[str]:
    """`usernames` has the seats that began with a member, and None where that member is gone."""
    return [
        player_name((usernames[seat] or DELETED) if seat in usernames else None, seat)
        for seat in range(seats)
    ]
