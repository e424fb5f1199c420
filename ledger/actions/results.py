"""What a rated match does to ratings and to the leaderboards."""

from collections.abc import Collection, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, F, Q

from ledger import relations, skill
from ledger.actions.transfers import lock
from ledger.models import Acquaintance, Circle, Period, Rating, RatingChange, Reputation, Tally
from ledger.relations import ESTABLISHED_TO_MEET, FOUNDERS, PEOPLE_TO_MEET, Relation
from ledger.skill import Skill


class Finisher(NamedTuple):
    member_id: int | None  # None for a bot, and for a member whose account is gone
    is_bot: bool = False
    won: bool = False
    gold: int = 0  # the prize less the stake, a bot's too
    forfeited: bool = False  # is rated as beaten by every other team, even by those who quit too


class Team(NamedTuple):
    place: int
    finishers: Sequence[Finisher]


class _Viewpoint:
    """A match as it bears on one member."""

    def __init__(self, member_id: int, teams: Sequence[Team], circle: Circle) -> None:
        def relation_of(other: Finisher) -> Relation:
            return Relation.BOT if other.is_bot else circle.relation(member_id, other.member_id)

        [(self._team, self.own)] = [
            (team, each) for team in teams for each in team.finishers if each.member_id == member_id
        ]
        self._teams = teams
        self._relations = {
            f: relation_of(f) for t in teams for f in t.finishers if f is not self.own
        }
        self._rivals = [team for team in teams if team is not self._team]
        self.counts = relations.match_counts(
            [self._relations[each] for team in self._rivals for each in team.finishers]
        )

    def gold_by_source(self) -> Mapping[Relation, int]:
        others = [f for team in self._teams for f in team.finishers if f is not self.own]
        return relations.gold_by_source(
            self.own.gold, [(self._relations[f], f.gold) for f in others]
        )

    def skills(self, before: Mapping[int, Skill]) -> tuple[Skill, Skill]:
        """The member's new skill by the results that can be believed, and by all of them."""
        whole = self._rate(self._teams, before)
        believed = [team for team in self._teams if team is self._team or self._believes(team)]
        if len(believed) == 1:
            return _skill_of(self.own, before), whole
        credible = {**before, **self._close_partners(before)}
        if len(believed) == len(self._teams) and credible == before:
            return whole, whole
        return self._rate(believed, credible), whole

    def _close_partners(self, skills: Mapping[int, Skill]) -> dict[int, Skill]:
        """As no weaker than a newcomer, or one could lower their rating to make wins worth more."""
        close = {
            f.member_id for f in self._team.finishers if self._relations.get(f) is Relation.CLOSE
        }
        return {
            member_id: its._replace(mu=max(its.mu, skill.STARTING_RATING))
            for member_id, its in skills.items()
            if member_id in close
        }

    def _believes(self, rivals: Team) -> bool:
        return self.counts and Relation.CLOSE not in map(self._relations.get, rivals.finishers)

    def _rate(self, teams: Sequence[Team], before: Mapping[int, Skill]) -> Skill:
        index, places = teams.index(self._team), [team.place for team in teams]
        if self.own.forfeited:
            places[index] = max(places) + 1
        skills = [[_skill_of(each, before) for each in team.finishers] for team in teams]
        return skill.rate(skills, places)[index][self._team.finishers.index(self.own)]


def _skill_of(finisher: Finisher, skills: Mapping[int, Skill]) -> Skill:
    if finisher.member_id and finisher.member_id in skills:
        return skills[finisher.member_id]
    return skill.BOT if finisher.is_bot else skill.NEWCOMER


@transaction.atomic
def record(match_code: str, game: str, teams: Sequence[Team]) -> None:
    """Does nothing for a match that is already recorded."""
    wallets = lock(Q(member__in=[f.member_id for team in teams for f in team.finishers]))
    if RatingChange.objects.filter(match_code=match_code).exists():
        return
    member_ids = [wallet.member_id for wallet in wallets if wallet.member_id]
    _add_missing_rows(member_ids, game)
    circle = Circle(member_ids)
    ratings = Rating.objects.filter(member__in=member_ids, game=game).order_by("member")
    before = {rating.member_id: rating.skill for rating in ratings}

    changes = []
    for rating in ratings:
        seen = _Viewpoint(rating.member_id, teams, circle)
        change = _change_rating(rating, seen, before, match_code)
        if seen.counts:
            gold = seen.gold_by_source()
            from_bots = circle.reputations[rating.member_id].take_from_bots(gold[Relation.BOT])
            change.board_gold = gold[Relation.INDEPENDENT] + from_bots
            _add_to_tallies(rating.member_id, seen.own.won, change.board_gold)
        changes.append(change)
    RatingChange.objects.bulk_create(changes)
    _note_meetings(circle.reputations.values())


def _add_missing_rows(member_ids: Sequence[int], game: str) -> None:
    ratings = (Rating(member_id=member_id, game=game) for member_id in member_ids)
    Rating.objects.bulk_create(ratings, ignore_conflicts=True)
    Reputation.objects.bulk_create(map(Reputation, member_ids), ignore_conflicts=True)


def _change_rating(
    rating: Rating, seen: _Viewpoint, skills: Mapping[int, Skill], match_code: str
) -> RatingChange:
    before = rating.value
    rating.after_match(*seen.skills(skills), forfeited=seen.own.forfeited)
    rating.save()
    return RatingChange(
        rating=rating,
        match_code=match_code,
        value=rating.value,
        change=rating.value - before,
        provisional=rating.provisional,
        counted=seen.counts,
    )


def _add_to_tallies(member_id: int, won: bool, gold: int) -> None:
    periods = [period.current() for period in Period]
    tallies = Tally.objects.filter(member=member_id, period__in=periods)
    missing = (Tally(member_id=member_id, period=period) for period in periods)
    Tally.objects.bulk_create(missing, ignore_conflicts=True)
    tallies.update(matches=F("matches") + 1, wins=F("wins") + int(won), gold=F("gold") + gold)


def _note_meetings(reputations: Collection[Reputation]) -> None:
    """Who has now met whom. It saves the reputations, whose wallets the caller holds."""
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
