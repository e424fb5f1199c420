"""Made-up members and matches, in bulk, with books that balance."""

import random
from collections import Counter
from collections.abc import Iterable

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from tqdm import trange

from accounts.models import Member
from game.engine.games import MODES
from game.engine.standings import prizes
from game.matches.models import Match, Player
from game.tables.models import Status, Table
from ledger.actions.transfers import site_account
from ledger.amounts import WELCOME
from ledger.models import (
    ESCROW_PREFIX,
    Account,
    Cause,
    Entry,
    Period,
    Rating,
    RatingChange,
    Tally,
    Transfer,
)

MEMBERS = 100_000
MATCHES = 90_000  # With nine entries each, and two for each welcome, over a million.
REGULARS_MATCHES = 5_000
BATCH = 2_000
STAKE = 100
PRIZES = prizes(MODES["ihaleli"], (1, 2, 3, 4), STAKE)


class Books:
    def __init__(self) -> None:
        site = site_account()
        self.site = site.pk
        self.wallets: dict[int, int] = {}
        self.balances: Counter[int] = Counter({site.pk: site.balance})

    def enter(self, transfers: Iterable[tuple[Transfer, dict[int, int]]]) -> None:
        """The site's account takes whatever the amounts leave over."""
        batch, entries = list(transfers), []
        Transfer.objects.bulk_create(transfer for transfer, _ in batch)
        for transfer, amounts in batch:
            for account, amount in (amounts | {self.site: -sum(amounts.values())}).items():
                if amount:
                    self.balances[account] += amount
                    after = self.balances[account]
                    entries.append(
                        Entry(transfer=transfer, account_id=account, amount=amount, balance=after)
                    )
        Entry.objects.bulk_create(entries)

    def close(self) -> None:
        latest = Entry.objects.filter(account=OuterRef("pk")).order_by("-pk").values("balance")
        Account.objects.update(balance=Coalesce(Subquery(latest[:1]), 0))


def seed() -> tuple[Member, Member]:
    """Everyone is on every board of one game. Gives a regular, and the member ranked last."""
    rng, books = random.Random(0), Books()
    for first in trange(0, MEMBERS, BATCH, desc="Members", disable=None):
        _add_members(range(first, first + BATCH), books, rng)
    regular, *others = books.wallets
    ratings = dict(Rating.objects.values_list("member", "pk"))
    for first in trange(0, MATCHES, BATCH, desc="Matches", disable=None):
        lineups = [rng.sample(others, 4) for _ in range(BATCH)]
        for number, lineup in enumerate(lineups, start=first):
            if number % (MATCHES // REGULARS_MATCHES) == 0:
                lineup[rng.randrange(3)] = regular  # Never last, so never short of gold.
        _add_matches(lineups, books, ratings, rng)
    books.close()

    last = Rating.objects.order_by("value")[0].member
    last.tallies.update(gold=-1_000_000, wins=0)
    return Member.objects.get(pk=regular), last


@transaction.atomic
def _add_members(numbers: range, books: Books, rng: random.Random) -> None:
    members = Member.objects.bulk_create(
        Member(username=f"m{n}", name_key=f"m{n}") for n in numbers
    )
    wallets = Account.objects.bulk_create(Account(name=f"wallet:{m.pk}", member=m) for m in members)
    books.wallets |= {member.pk: wallet.pk for member, wallet in zip(members, wallets, strict=True)}
    books.enter(
        (Transfer(name=f"welcome:{wallet}", cause=Cause.WELCOME), {wallet.pk: WELCOME})
        for wallet in wallets
    )
    Rating.objects.bulk_create(
        Rating(member=m, game="ihaleli", value=round(rng.gauss(1500, 150)), provisional=False)
        for m in members
    )
    Tally.objects.bulk_create(
        Tally(member=m, period=p.current(), wins=rng.randrange(9), gold=rng.randrange(-900, 900))
        for m in members
        for p in Period
    )


@transaction.atomic
def _add_matches(
    lineups: list[list[int]], books: Books, ratings: dict[int, int], rng: random.Random
) -> None:
    """Each lineup is in the order of its places."""
    tables = Table.objects.bulk_create(Table(status=Status.CLOSED, stake=STAKE) for _ in lineups)
    matches = Match.objects.bulk_create(Match(table=t, finished_at=timezone.now()) for t in tables)
    escrows = Account.objects.bulk_create(Account(name=ESCROW_PREFIX + m.code) for m in matches)
    transfers, players, changes = [], [], []
    for lineup, match, escrow in zip(lineups, matches, escrows, strict=True):
        code, wallets = match.code, [books.wallets[member] for member in lineup]
        transfers += [
            (
                Transfer(name=f"stakes:{code}", cause=Cause.STAKE, match_code=code),
                dict.fromkeys(wallets, -STAKE) | {escrow.pk: 4 * STAKE},
            ),
            (
                Transfer(name=f"release:{code}", cause=Cause.PRIZE, match_code=code),
                dict(zip(wallets, PRIZES, strict=True)) | {escrow.pk: -4 * STAKE},
            ),
        ]
        for seat, member in enumerate(lineup):
            gold, value = PRIZES[seat] - STAKE, rng.randrange(1400, 1700)
            players.append(
                Player(match=match, seat=seat, member_id=member, place=seat + 1, gold=gold)
            )
            changes.append(
                RatingChange(
                    rating_id=ratings[member],
                    match_code=code,
                    value=value,
                    change=0,
                    provisional=False,
                )
            )
    books.enter(transfers)
    Player.objects.bulk_create(players)
    RatingChange.objects.bulk_create(changes)
