"""All that the core tells the features, or asks of them. accounts/signals.py has a few more.

Receivers run in the sender's transaction, in the order of `settings.FEATURES`.
"""

from collections.abc import Iterable
from typing import Any

from django.dispatch import Signal

from accounts.models import Member

# What has happened

# With `match` and `table`, in the transaction of the last move, once the players have their
# results. It may come again for the same match.
match_ended = Signal()

# With `member`, under their lock and before any table's: the account is about to be deleted.
# Idle guests go without it: see `places_of_guests`.
member_leaving = Signal()

# With `member`, later in that transaction, under every lock that it takes: their row goes next.
deleting_member = Signal()

# With `member` and `other`, under the locks of both: the first has blocked the second.
member_blocked = Signal()

# With `line`, under its member's lock: the word filter has masked a part of it.
line_masked = Signal()

# With `line`, under its member's lock, once staff have deleted or restored it: see `line.deleted`.
line_moderated = Signal()

# With `by` and `later_than`, which `uptime.move_back` takes to mend a stored deadline.
clock_set_back = Signal()

# Pages, to whose `context` or `setup` a receiver adds its own part

# With `member` and `context`.
showing_lobby = Signal()

# With `context`, for the home page of a visitor.
showing_home = Signal()

# With `table`, `setup` for its script, `member` and `is_seated`. A replay has no member.
showing_table = Signal()

# With `match`, `replay` for its script, and `member` if they played in it.
showing_replay = Signal()

# With `request` and `context`, when an open page fetches what is new in the inbox.
showing_latest = Signal()

# Questions, which `ask` puts

# The names of `Member`'s relations by which a guest holds a place, and so is not idle.
places_of_guests = Signal()

# With `member`: the rows that their download holds, by the name of each section.
download_sections = Signal()
Sections = dict[str, Iterable[Any]]

# With `day`, which is over: who won something on it, each with a few words for what.
days_winners = Signal()
Winners = list[tuple[Member, str]]

# With `table` and `member`, who waits there: whether friends of theirs have been called to it.
friends_called = Signal()

# A `Q` of the chat lines that are still needed, however old they are.
lines_to_keep = Signal()

# With `match_ids`: sets of matches that hold any of them, and in which each waits for the others.
linked_matches = Signal()

# With `notice`, and its kind as the sender: does what its button offers, and gives where to go.
notice_opened = Signal()


def ask(question: Signal, sender: type, **details: object) -> list[Any]:
    return [answer for _, answer in question.send(sender, **details)]
