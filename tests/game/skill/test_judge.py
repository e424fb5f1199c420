"""The judge by itself, on matches that bots really play."""

import json
import random

import msgspec
import pytest
from django.core.management import call_command
from django.core.management.base import CommandError
from msgspec.structs import replace

from game import bots
from game.engine import shuffle
from game.engine.cards import DECK
from game.engine.games import MODES, Gommeli, Ihaleli, KozMaca
from game.engine.live.transitions import Source
from game.engine.moves import PASS, Call
from game.skill import copying, judge, luck, scale
from game.skill.costs import costs, seed_of, turns
from game.skill.scale import Loss, Losses
from tests.bench.skill.players import EASY, MEDIUM, bold, play, slipping
from tests.support import records

pytestmark = pytest.mark.usefixtures("expert_ready")


def instinct(view, seed):
    """The very move that the judge measures against."""
    return next(iter(bots.glance(replace(view, score=None))))


def played(game, *players, length=2):
    return play(game, [*players, *[MEDIUM] * 4][: game.seats], "test", length)[0]


def picked_by(record, source, seat=0):
    return [[source if by == seat else Source.MEMBER for by, _ in d.moves] for d in record.deals]


def with_moves(record, moves):
    return replace(record, deals=(replace(record.deals[0], moves=tuple(moves)),))


@pytest.mark.parametrize("mode", scale.FITS)
def test_careless_play_is_told_from_good_play(mode):
    good, careless = (
        judge.judge_seat(played(MODES[mode], bot, length=3), 0)
        for bot in (instinct, slipping(EASY, 1))
    )
    assert careless.at_least < careless.figure < good.figure - 15
    assert good.costliest is None
    assert careless.costliest.made != careless.costliest.better


def test_a_wild_bid_is_the_costliest_decision():
    def wild(view, seed):
        return Call(12) if "bid 12" in view.legal else instinct(view, seed)

    worst = judge.judge_seat(played(Ihaleli(), wild, length=3), 0).costliest
    assert worst.made == "bid 12"
    assert worst.points > 80


def test_a_disaster_counts_for_more_than_a_slip_but_not_in_proportion():
    [cost, *_] = costs(played(Ihaleli(), length=1), 0)
    nothing, slip, disaster = (
        judge.losses_of([cost._replace(points=points)], scale.FITS["ihaleli"]).total.lost
        for points in (0, 10, 100)
    )
    assert (round(slip - nothing, 1), round(disaster - nothing)) == (9.6, 46)


def test_the_same_loss_gives_a_lower_figure_with_a_blind_burial():
    [cost, *_] = costs(played(Gommeli(), length=1), 0)

    def loss(game):
        turn = cost.turn._replace(view=replace(cost.turn.view, game=game))
        return judge.losses_of([cost._replace(turn=turn, points=5)], scale.FITS[game.mode]).total

    usual, blind = loss(Gommeli()), loss(Gommeli(blind=True))
    assert blind.lost == usual.lost
    assert blind.at_stake / usual.at_stake == pytest.approx(0.82)


def test_cards_that_the_seat_cannot_see_change_its_par_and_not_its_costs():
    record = played(Ihaleli(), EASY, length=1)
    calls = [move for move in record.deals[0].moves if move[1][:3] in ("bid", "pas")]
    record = with_moves(record, calls)
    own, *others = record.deals[0].hands
    swapped = replace(record, deals=(replace(record.deals[0], hands=(own, *others[::-1])),))
    assert judge.judge_seat(record, 0) == judge.judge_seat(swapped, 0)
    assert judge.par(record) != judge.par(swapped)


def test_par_follows_the_cards_and_not_the_play():
    record = played(KozMaca(), length=1)
    assert judge.par(record) == judge.par(played(KozMaca(), EASY, EASY, length=1))
    by_rank = sorted(DECK, key=lambda card: "AKQJT98765432".index(card[0]))
    stacked = replace(record.deals[0], hands=shuffle.dealt(KozMaca(), tuple(by_rank)).hands)
    best, *others = judge.par(replace(record, deals=(stacked,)))
    assert best > max(others)


@pytest.mark.parametrize("source", [Source.CLOCK, Source.BOT])
def test_the_best_of_moves_is_a_poor_one_if_it_is_made_for_the_seat(source):
    record = played(Ihaleli(), instinct, length=3)
    assert judge.judge_seat(record, 0, picked_by(record, source)).figure < scale.EASY / 2
    assert judge.judge_seat(record, 0, picked_by(record, Source.MEMBER)).figure > 70


def test_what_follows_leaving_or_a_surrender_is_avoided_for_that_seat_alone():
    record = played(KozMaca(), length=1)
    bids, cards = record.deals[0].moves[:4], record.deals[0].moves[4:]
    for moves in ((*bids, (0, "leave"), *cards), (*bids, (0, "surrender"))):
        own, other = (judge.judge_seat(with_moves(record, moves), seat).losses for seat in (0, 1))
        assert own.play == other.avoided == Loss()
        assert own.avoided.lost >= scale.LEAST_FOR_AVOIDING * own.avoided.at_stake > 0


@pytest.mark.parametrize("game", [Ihaleli(), Ihaleli(partners=True), Gommeli()])
def test_one_who_never_declares_owes_the_declaring_that_was_due(game):
    def passing(view, seed):
        return PASS if str(PASS) in view.legal else MEDIUM(view, seed)

    record = played(game, passing, bold(MEDIUM, 1), passing, passing)
    shy, keen = (judge.judge_seat(record, seat).losses.undeclared for seat in (0, 1))
    assert shy.at_stake == pytest.approx(scale.FITS[game.mode].declaring)  # half, in two deals
    assert keen.at_stake < 0 < shy.at_stake < shy.lost


def test_a_newcomer_answers_for_nothing_before_their_first_move():
    record = replace(played(Ihaleli()), bots=(0,))
    sources = picked_by(record, Source.BOT)[0], picked_by(record, Source.MEMBER)[1]
    assert {(turn.deal_index, turn.is_own) for turn in turns(record, 0, sources)} == {(1, True)}


def test_an_open_hand_is_the_work_of_whoever_chose_its_cards():
    record = played(Ihaleli(partners=True), length=1)
    declarer = next(seat for seat, move in record.deals[0].moves if move.startswith("trump"))

    def hands_played(record, seat):
        return {turn.view.to_move[0] for turn in turns(record, seat) if turn.view.trump}

    pair = {declarer, declarer ^ 2}
    assert (hands_played(record, declarer), hands_played(record, declarer ^ 2)) == (pair, set())
    assert hands_played(replace(record, bots=(declarer,)), declarer ^ 2) == pair


def test_a_burial_is_one_decision():
    record = played(Gommeli(), length=1)
    declarer = next(seat for seat, move in record.deals[0].moves if move.startswith("bury"))
    [burial] = (each for each in costs(record, declarer) if each.turn.view.phase == "bury")
    assert len(burial.turn.made.cards) == len(burial.better.cards) == 4


def test_a_copy_agrees_with_the_expert_in_close_calls():
    def copy(view, seed):
        return bots.appraise(view, seed_of(view), effort=1)[0].move

    found = copying.likeness(played(Ihaleli(), copy), 0)
    assert found.agreed == found.close_calls > 0
    own_way = copying.likeness(played(Ihaleli(), slipping(EASY, 1), length=3), 0)
    assert own_way.agreed < own_way.close_calls


# The scale


def test_the_bots_stand_at_their_marks():
    assert (Loss(70, 70).figure(), Loss(0, 70).figure()) == (scale.EASY, scale.EXPERT)
    assert (Loss(1e6, 1).figure(), Loss(-1e6, 1).figure()) == (0, 100)
    assert all(scale.EASY < fit.medium < scale.EXPERT for fit in scale.FITS.values())


def test_avoiding_is_no_better_than_the_members_usual():
    terrible = Losses(play=Loss(300, 100))
    assert terrible._replace(avoided=Loss(200, 100)).total.figure() == terrible.total.figure()


def test_declaring_too_seldom_lowers_a_career_until_it_is_made_up():
    def figure(*owed):
        matches = (Losses(play=Loss(35, 70), undeclared=Loss(1.5 * each, each)) for each in owed)
        return list(scale.forms(matches, "ihaleli"))[-1].figure

    assert figure(20, 20, 20) < figure(20, 0, 0) < figure(0, 0, 0)
    assert figure(20, 20, -60) == figure(0, 0, 0) == figure(-60, -60, -60)


def test_recent_matches_weigh_more_and_few_prove_little():
    def figure(*shares):
        matches = (Losses(play=Loss(70 * share, 70)) for share in shares)
        return list(scale.forms(matches, "ihaleli"))[-1].figure

    assert figure(*[1] * 10, *[0] * 10) > figure(*[0] * 10, *[1] * 10) + 5
    assert figure(0, 0, 0) < figure(*[0] * 10) < figure(*[0] * 100) <= scale.EXPERT
    assert scale.figure_of_match(Loss(0, 0.1), "ihaleli") == pytest.approx(scale.EASY, abs=1)


@pytest.mark.parametrize("game", [Ihaleli(), Gommeli()])
def test_the_band_of_luck_holds_nineteen_in_twenty(game):
    rng = random.Random(0)
    careers = [[rng.sample(DECK, game.hand_size) for _ in range(50)] for _ in range(200)]
    for what, count in ("aces", luck.aces), ("long_suits", luck.has_long_suit):
        found = [luck.luck(what, sum(map(count, each)), {game.mode: 50}) for each in careers]
        assert 0.92 < sum(each.least <= each.dealt <= each.most for each in found) / 200 < 0.995


# The command


def run(command, tmp_path, capsys, *lines):
    (path := tmp_path / "records.jsonl").write_text("\n".join(lines))
    try:
        call_command(command, str(path))
    except CommandError as error:
        return error.returncode, str(error)
    except SystemExit as stop:
        return stop.code, capsys.readouterr().out
    return 0, capsys.readouterr().out


def test_judge_prints_what_the_site_finds_and_needs_no_database(tmp_path, capsys):
    record, end = play(Gommeli(), [MEDIUM] * 3, "test", 1)
    _, printed = run("judge", tmp_path, capsys, msgspec.json.encode(record).decode())
    assert json.loads(printed)["seats"] == [
        {"skill": judge.judge_seat(record, seat).figure, "par": round(par), "points": points}
        for seat, (par, points) in enumerate(zip(judge.par(record), end.totals, strict=True))
    ]


@pytest.mark.parametrize(
    "text",
    ["", "{", json.dumps(records.record({"moves": [[2, "pass"]]})), json.dumps({"format": 9})],
)
def test_judge_refuses_a_bad_record_as_the_referee_does(tmp_path, capsys, text):
    refusal = run("judge", tmp_path, capsys, text)
    assert refusal[0]
    assert refusal == run("referee", tmp_path, capsys, text)


def test_judge_takes_an_unfinished_match(tmp_path, capsys):
    status, printed = run("judge", tmp_path, capsys, *[json.dumps(records.RECORD)] * 2)
    first, second = map(json.loads, printed.splitlines())
    assert (status, first) == (0, second)
    assert [(seat["par"], seat["points"]) for seat in first["seats"]] == [(0, 0)] * 4
    assert first["seats"][0]["skill"] < 5  # for its bid of 12
