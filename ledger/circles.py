"""What some members are to each other, by the rated matches that they have played so far."""

from collections.abc import Collection

from ledger.models import Acquaintance, Reputation
from ledger.relations import Relation


class Circle:
    def __init__(self, member_ids: Collection[int]) -> None:
        self.reputations = Reputation.objects.in_bulk(member_ids)
        pairs = Acquaintance.objects.filter(member__in=member_ids, other__in=member_ids)
        self._together = {(pair.member_id, pair.other_id): pair.matches for pair in pairs}

    def relation(self, member_id: int, other_id: int | None) -> Relation:
        """What the other is to the member. An account that is gone vouches for nothing."""
        if other_id is None or (other := self.reputations.get(other_id)) is None:
            return Relation.CLOSE
        return Relation.of_member(
            established=other.established,
            matches=other.matches,
            together=self._together.get((member_id, other_id), 0),
        )
