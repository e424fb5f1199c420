"""Which of a match's results can be believed, given who sat there.

Whoever owns several accounts can let one of them win. So a result counts in full only against a
bot, or against a member who has a life on the site apart from the winner.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

# A member is established once they have met so many people in rated matches…
PEOPLE_TO_MEET = 8
# …so many of whom are established. Accounts that meet only each other never are, however many.
ESTABLISHED_TO_MEET = 4
# A new site's first members have nobody established to meet.
FOUNDERS = 50
MATCHES_APART = 5

MOST_LIFT = 100  # rating points in one game, up or down, from all close company together
DAILY_GOLD_FROM_BOTS = 500  # on the gold board


class Relation(Enum):
    """What another seat is to a member."""

    BOT = auto()
    INDEPENDENT = auto()
    CLOSE = auto()  # a new account, or one that mostly plays with this member

    @classmethod
    def of_member(cls, *, established: bool, matches: int, together: int) -> "Relation":
        """By the other's rated matches, and how many of them the two shared."""
        apart = matches - together
        has_own_life = established and apart >= MATCHES_APART and apart > together
        return cls.INDEPENDENT if has_own_life else cls.CLOSE


def match_counts(opponents: Sequence[Relation]) -> bool:
    """Close company can also help against the rest of the table, so it must be outnumbered."""
    close = opponents.count(Relation.CLOSE)
    return not close or opponents.count(Relation.INDEPENDENT) > close


def gold_by_source(own: int, others: Sequence[tuple[Relation, int]]) -> Mapping[Relation, int]:
    """A gain came from the losers, and a loss went to the winners, each by their amount."""
    across = [(relation, gold) for relation, gold in others if gold * own < 0]
    if not across:  # All tied, and paid the site its share.
        return dict.fromkeys(Relation, 0) | {Relation.INDEPENDENT: own}
    total = sum(gold for _, gold in across)
    return {
        source: round(own * sum(gold for relation, gold in across if relation is source) / total)
        for source in Relation
    }
