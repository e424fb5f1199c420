"""Judged matches with whatever figures a test needs, without a search."""

from unittest import mock

from game.skill import actions
from game.skill.judge import Findings
from game.skill.models import Judgement, Stage
from game.skill.scale import Loss, Losses
from game.tables.models import Kind
from tests.support.gold import played_match


def losing(share):
    """Of what the easy bot would lose in a match."""
    losses = Losses(Loss(20 * share, 20), Loss(50 * share, 50))
    figure = losses.total.figure()
    return Findings(losses, figure, figure - 5, figure + 5, None)


def judge_all(*shares, par=(0, 0, 0, 0)):
    """The queue, with a share by seat in place of the search."""
    with (
        mock.patch("game.bots.is_ready", return_value=True),
        mock.patch("game.skill.judge.name", return_value="test"),
        mock.patch("game.skill.judge.par", return_value=par),
        mock.patch("game.skill.judge.judge_seat", lambda _, seat, sources: losing(shares[seat])),
    ):
        actions.judge_waiting()
    assert not Judgement.objects.at(Stage.WAITING).exists()


def judged_matches(members, shares, times=3, **settings):
    """Private ones without gold."""
    for _ in range(times):
        match = played_match(members, kind=Kind.PRIVATE, stake=0, **settings)
        match.table.length = 3
        match.table.save(update_fields=["length"])
        judge_all(*shares)
    return match
