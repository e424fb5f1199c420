"""What a rated match does to ratings and to the leaderboards."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q

from ledger import skill
from ledger.actions.transfers import lock
from ledger.models import Period, Rating, RatingChange, Tally
from ledger.skill import Skill


class Finisher(NamedTuple):
    member_id: int | None  # None for a bot, and for a member whose account is gone
    is_bot: bool = False
    won: bool = False
    gold: int = 0
    forfeited: bool = False  # is rated as beaten by every other team, even by those who quit too


class Team(NamedTuple):
    place: int
    finishers: Sequence[Finisher]


@transaction.atomic
def record(match_code: str, game: str, teams: Sequence[Team]) -> None:
    """Does nothing for a match that is already recorded."""
    finishers = {f.member_id: f for team in teams for f in team.finishers if f.member_id}
    wallets = lock(Q(member__in=finishers))
    if RatingChange.objects.filter(match_code=match_code).exists():
        return
    member_ids = [wallet.member_id for wallet in wallets if wallet.member_id]
    periods = [period.current() for period in Period]
    _add_missing_rows(member_ids, game, periods)
    ratings = {r.member_id: r for r in Rating.objects.filter(member__in=member_ids, game=game)}
    RatingChange.objects.bulk_create(
        _change_rating(ratings[member_id], new_skill, match_code)
        for member_id, new_skill in _new_skills(teams, ratings).items()
    )
    for member_id in member_ids:
        _add_to_tallies(member_id, finishers[member_id], periods)


def _add_missing_rows(member_ids: Sequence[int], game: str, periods: Sequence[str]) -> None:
    ratings = (Rating(member_id=member_id, game=game) for member_id in member_ids)
    Rating.objects.bulk_create(ratings, ignore_conflicts=True)
    tallies = (Tally(member_id=each, period=period) for each in member_ids for period in periods)
    Tally.objects.bulk_create(tallies, ignore_conflicts=True)


def _new_skills(teams: Sequence[Team], ratings: dict[int, Rating]) -> dict[int, Skill]:
    def skill_of(finisher: Finisher) -> Skill:
        if finisher.member_id in ratings:
            return ratings[finisher.member_id].skill
        return skill.BOT if finisher.is_bot else skill.NEWCOMER

    before = [list(map(skill_of, team.finishers)) for team in teams]
    after = {}
    for index, team in enumerate(teams):
        for position, finisher in enumerate(team.finishers):
            places = [each.place for each in teams]
            if finisher.forfeited:
                places[index] = max(places) + 1
            if finisher.member_id in ratings:
                after[finisher.member_id] = skill.rate(before, places)[index][position]
    return after


def _change_rating(rating: Rating, new_skill: Skill, match_code: str) -> RatingChange:
    before = rating.value
    rating.after_match(new_skill)
    rating.save()
    return RatingChange(
        rating=rating,
        match_code=match_code,
        value=rating.value,
        change=rating.value - before,
        provisional=rating.provisional,
    )


def _add_to_tallies(member_id: int, finisher: Finisher, periods: Sequence[str]) -> None:
    Tally.objects.filter(member=member_id, period__in=periods).update(
        matches=F("matches") + 1, wins=F("wins") + int(finisher.won), gold=F("gold") + finisher.gold
    )
