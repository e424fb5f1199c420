"""Everything that the site keeps about one member, as a JSON document of any size."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from typing import Any

import msgspec
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from allauth.usersessions.models import UserSession
from django.db.models import F, QuerySet

from accounts.models import Member
from game import signals
from game.matches.models import Match, Player
from game.wording.names import DELETED
from ledger.models import Entry, RatingChange

FORMAT = 1

Row = dict[str, Any]


def document(member: Member) -> Generator[bytes]:
    """In pieces, one row to a line."""
    account = ["username", "email", "avatar", "language", "date_joined", "last_login", "seen_at"]
    account += ["hides_online", "browser_language", "usual_mode", "usual_stake"]
    details = msgspec.json.encode({field: getattr(member, field) for field in account})
    yield b'{"format": %d,\n"account": %b' % (FORMAT, details)
    parts = [_sections(member), *signals.ask(signals.download_sections, Member, member=member)]
    for name, rows in (section for part in parts for section in part.items()):
        yield b',\n"%b": [' % name.encode()
        for index, row in enumerate(rows.iterator() if isinstance(rows, QuerySet) else rows):
            yield (b",\n" if index else b"\n") + msgspec.json.encode(row)
        yield b"]"
    yield b"}\n"


def _sections(member: Member) -> dict[str, Iterable[Any]]:
    entries = Entry.objects.filter(account__member=member).order_by("pk")
    changes = RatingChange.objects.filter(rating__member=member).order_by("pk")
    factors = Authenticator.objects.filter(user=member).order_by("pk")
    linked = SocialAccount.objects.filter(user=member).order_by("pk")
    logins = UserSession.objects.filter(user=member).order_by("pk")
    of_transfer = {f: F(f"transfer__{f}") for f in ("cause", "match_code", "reason", "made_at")}
    return {
        "email_addresses": EmailAddress.objects.filter(user=member).values("email", "verified"),
        "passkeys_and_second_factors": factors.values(
            "type", "created_at", "last_used_at", name=F("data__name")
        ),
        "linked_accounts": linked.values(
            "provider", "uid", "extra_data", "date_joined", "last_login"
        ),
        "logins": logins.values("ip", "user_agent", "created_at", "last_seen_at"),
        "wallet": entries.values("amount", "balance", **of_transfer),
        "ratings": member.ratings.values("game", "value", "provisional", "matches", "mu", "sigma"),
        "rating_changes": changes.values(
            "match_code", "value", "change", "made_at", game=F("rating__game")
        ),
        "leaderboard_totals": member.tallies.values("period", "matches", "wins", "gold"),
        "matches": _matches(member),
        "chat": member.lines.order_by("pk").values(
            "kind", "text", "unmasked", "deleted", "said_at", table_code=F("table__code")
        ),
        "blocks": member.blocks.values("kind", name=F("other__username")),
        "inbox": member.notices.order_by("pk").values(
            "kind", "details", "url", "sent_at", "read_at", by=F("sender__username")
        ),
    }


def _matches(member: Member) -> Iterator[Row]:
    """Only the finished ones, and no record while others have yet to play its cards."""
    theirs = Match.objects.filter(players__member=member)
    hidden = set(theirs.hidden_from(member).values_list("pk", flat=True))
    names: dict[int, dict[int, str]] = defaultdict(dict)
    seats = Player.objects.filter(match__in=theirs).values_list("match", "seat", "member__username")
    for match_id, seat, name in seats.iterator():
        names[match_id][seat] = name or DELETED
    played = member.played.finished().select_related("match").defer("match__state_json")
    for player in played.order_by("pk").iterator(chunk_size=100):
        match = player.match
        own = ("kind", "seat", "place", "forfeited", "points", "gold", "quit_at")
        yield {
            "code": match.code,
            "started_at": match.started_at,
            "finished_at": match.finished_at,
            **{field: getattr(player, field) for field in (*own, "took_hints", "took_back")},
            "record": None if match.pk in hidden else match.record_naming(names[match.pk]),
        }
