"""Judging finished matches, a seat at a time, and what follows: figures, trophies and reports.

The database is the queue, so a step that is lost or doubled does no harm.
"""

from datetime import datetime
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts import budget
from accounts.actions import members
from accounts.models import Member
from game import bots, outages
from game.matches.models import Match, Player, SharedDeals
from game.moderation.actions import reports
from game.moderation.models import Ground
from game.skill import copying, judge, luck, scale
from game.skill.judge import Findings
from game.skill.models import Judgement, Stage, Standing, Verdict
from game.skill.scale import Losses
from game.tables.models import Table
from ledger.models import Period

FEWEST_DEALS = 3  # of a match that counts
TROPHIES = 3
WATCHED_FROM = 70  # the figure from which a member's choices are compared with the expert's
MOST_EVIDENCE = 60  # matches
ABOUT = "copying"  # of such a report

# A verdict takes cards that are so many standard deviations off, and a figure surely past these.
PLAIN_LUCK, PLAYED_WELL, PLAYED_BADLY = 1, 70, scale.EASY

# With so many matches under way, the tables come first, and the queue only trickles.
BUSY, SECONDS_BETWEEN_STEPS = 50, 5

_FAILED = "The judge failed at match %s"  # which must not hold up those after it


def queue(match: Match, table: Table) -> None:
    if judge.can_judge(table.game):
        seats = match.players.filter(member__is_bot_account=False).values_list("pk", flat=True)
        about = {"mode": table.mode, "finished_at": match.finished_at}
        waiting = (Judgement(player_id=pk, **about) for pk in seats)
        Judgement.objects.bulk_create(waiting, ignore_conflicts=True)


def counts(player: Player) -> bool:
    """Whether the match goes into the member's figures."""
    table = player.match.table
    had_help = table.gives_hints if player.took_hints is None else player.had_help
    return table.length >= FEWEST_DEALS and not had_help and not _had_seen_the_cards(player)


def _had_seen_the_cards(player: Player) -> bool:
    """In an earlier try at them, or in the match that they were taken from."""
    if (deals := player.match.table.deals) is None:
        return False
    offered = SharedDeals.objects.filter(copied_from=OuterRef("match"), secrets=deals.secrets)
    earlier = Player.objects.filter(member=player.member_id, pk__lt=player.pk)
    return earlier.filter(Q(match__table__deals__secrets=deals.secrets) | Exists(offered)).exists()


def judge_waiting() -> None:
    """The latest first, since its players are looking at the result. Old matches come last."""
    while (judgement := _next(Stage.WAITING)) and _has_time():
        _judge(judgement)
        budget.rest()


def _next(stage: Stage) -> Judgement | None:
    """None until the expert is ready, too."""
    waiting = Judgement.objects.at(stage).select_related("player__member", "player__match__table")
    return waiting.order_by("-finished_at").first() if bots.is_ready() else None


def _has_time() -> bool:
    is_busy = Match.objects.running()[:BUSY].count() == BUSY
    return not is_busy or cache.add("skill:step", True, SECONDS_BETWEEN_STEPS)


def _judge(judgement: Judgement) -> None:
    player, found = judgement.player, {}
    as_read = Judgement.objects.at(Stage.WAITING).filter(pk=judgement.pk)
    if player.member:
        with outages.contained(player.match_id, _FAILED):
            found = _findings(player)
    with transaction.atomic():
        if player.member is None or not members.lock_any(player.member):
            as_read.delete()
        elif as_read.update(member=player.member, stage=Stage.JUDGED, **found):
            _take_in(player.member, judgement.pk)


def _findings(player: Player) -> dict[str, Any]:
    result, seat = player.match.result, player.seat
    record, game = result.record, result.record.terms.game
    findings, par = judge.judge_seat(record, seat, result.sources), judge.par(record)
    hands, par_lead = [deal.hands[seat] for deal in record.deals], judge.lead(game, par, seat)
    return {
        "judge": judge.name(),
        "counts": counts(player),
        "figure": findings.figure,
        "losses": findings.losses,
        "costliest": findings.costliest and findings.costliest._asdict(),
        "verdict": verdict(findings, luck.luck("par_lead", par_lead, {game.mode: len(hands)})),
        "deals": len(hands),
        "par": round(par[seat]),
        "par_lead": par_lead,
        "aces": sum(map(luck.aces, hands)),
        "long_suits": sum(map(luck.has_long_suit, hands)),
    }


def verdict(findings: Findings, cards: luck.Luck) -> str:
    """Blank, unless both halves of it are beyond the noise."""
    if cards.deviations <= -PLAIN_LUCK and findings.at_least >= PLAYED_WELL:
        return Verdict.UNLUCKY
    if cards.deviations >= PLAIN_LUCK and findings.at_most <= PLAYED_BADLY:
        return Verdict.WASTEFUL
    return ""


def _revealed() -> Q:
    return ~Q(player__match__table__deals__hidden_until__gt=timezone.now())


def _take_in(member: Member, judgement_id: int) -> None:
    """Into the member's figures, unless its cards are still hidden. The caller holds their lock."""
    own = Judgement.objects.filter(pk=judgement_id)
    if (judgement := own.at(Stage.JUDGED).filter(_revealed()).first()) is None:
        return
    own.update(stage=Stage.DONE)
    if judgement.counts:
        _restate(member, judgement, Period.MONTH)
        ever = _restate(member, judgement, Period.EVER)
        if ever.listed and ever.figure >= WATCHED_FROM:
            own.update(stage=Stage.WATCHED)


def _restate(member: Member, judgement: Judgement, period: Period) -> Standing:
    name, mode = period.at(judgement.finished_at), judgement.mode
    counted = Judgement.objects.counted().filter(member=member, mode=mode)
    if period is Period.MONTH:
        counted = counted.filter(_in_month(name))
    matches, latest = counted.count(), counted.values_list("losses", flat=True)[: scale.REMEMBERED]
    *_, form = scale.forms(map(Losses.from_stored, reversed(list(latest))), mode)
    is_guest = Member.objects.filter(pk=member.pk, is_guest=True).exists()  # now, under the lock
    figures = {
        "figure": form.figure,
        "matches": matches,
        "listed": matches >= scale.SHOWN_FROM and not is_guest,
        "awaits_trophies": period is Period.MONTH,
    }
    return member.standings.update_or_create(mode=mode, period=name, defaults=figures)[0]


def _in_month(name: str) -> Q:
    year, month = map(int, name.split("-"))
    start, end = (
        datetime(year + months // 12, months % 12 + 1, 1, tzinfo=timezone.get_default_timezone())
        for months in (month - 1, month)
    )
    return Q(finished_at__gte=start, finished_at__lt=end)


def list_new_member(member: Member) -> None:
    """A guest's figures go on the boards when they sign up."""
    member.standings.filter(matches__gte=scale.SHOWN_FROM).update(listed=True)


# What can wait a minute


def take_in_revealed() -> None:
    judged = Judgement.objects.at(Stage.JUDGED).filter(_revealed()).select_related("member")
    while judgement := judged.first():
        assert judgement.member is not None
        with transaction.atomic():
            if members.lock_any(judgement.member):
                _take_in(judgement.member, judgement.pk)
        budget.rest()


def give_trophies() -> None:
    """For each month that is over, once all of its matches are in the figures."""
    awaiting = Standing.objects.filter(awaits_trophies=True, period__lt=Period.MONTH.current())
    for month, mode in list(awaiting.values_list("period", "mode").distinct()):
        its_matches = Judgement.objects.filter(_in_month(month), mode=mode)
        if its_matches.at(Stage.WAITING).exists() or its_matches.at(Stage.JUDGED).exists():
            continue
        standings = Standing.objects.filter(mode=mode, period=month)
        _, rows = Standing.board(mode, month).page(1)
        with transaction.atomic():
            standings.update(awaits_trophies=False, trophy=None)
            for row in rows:
                if row.rank <= TROPHIES:
                    standings.filter(member=row.member).update(trophy=row.rank)
        budget.rest()


def look_for_copies() -> None:
    """It only reports. A person decides."""
    while (judgement := _next(Stage.WATCHED)) and _has_time():
        player, found = judgement.player, copying.Likeness(0, 0)
        with outages.contained(player.match_id, _FAILED):
            result = player.match.result
            found = copying.likeness(result.record, player.seat, result.sources)
        with transaction.atomic():
            if player.member and members.lock_any(player.member):  # Or else the row is gone too.
                own = Judgement.objects.filter(pk=judgement.pk)
                own.update(stage=Stage.DONE, **found._asdict())
                _report_if_copied(player.member)
        budget.rest()


def _report_if_copied(member: Member) -> None:
    """Matches that staff have been shown are not held against the member again."""
    compared = Judgement.objects.counted().filter(member=member, close_calls__gt=0, report=None)
    latest = list(compared[:MOST_EVIDENCE])
    if matches := copying.evidence(each.likeness for each in latest):
        report = reports.file_for_site(member, ABOUT, Ground.CHEATING)
        compared.filter(pk__in=[each.pk for each in latest[:matches]]).update(report=report)
