"""Notes who has met whom. The caller holds the members' wallets."""

from collections.abc import Collection
from itertools import permutations

from django.db.models import Count, F, Q

from ledger.models import Acquaintance, Reputation
from ledger.relations import ESTABLISHED_TO_MEET, FOUNDERS, PEOPLE_TO_MEET


def note_match(reputations: Collection[Reputation]) -> None:
    """For those who have just played a rated match together. It saves them."""
    member_ids = [each.member_id for each in reputations]
    pairs = (Acquaintance(member_id=one, other_id=two) for one, two in permutations(member_ids, 2))
    Acquaintance.objects.bulk_create(pairs, ignore_conflicts=True)
    Acquaintance.objects.filter(member__in=member_ids, other__in=member_ids).update(
        matches=F("matches") + 1
    )
    arrived = _now_established([each.member_id for each in reputations if not each.established])
    for reputation in reputations:
        reputation.matches += 1
        reputation.established |= reputation.member_id in arrived
        reputation.save()


def _now_established(member_ids: Collection[int]) -> set[int]:
    circles = (
        Acquaintance.objects.filter(member__in=member_ids)
        .values("member")
        .annotate(met=Count("pk"), known=Count("pk", Q(other__reputation__established=True)))
        .filter(met__gte=PEOPLE_TO_MEET)
    )
    known = dict(circles.values_list("member", "known"))
    if known and Reputation.objects.filter(established=True)[:FOUNDERS].count() < FOUNDERS:
        return set(known)
    return {member_id for member_id, count in known.items() if count >= ESTABLISHED_TO_MEET}
