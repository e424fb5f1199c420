"""What a release stored must open in every later one. Add samples here; never change them."""

from pathlib import Path

from game.engine.records.reader import read_records
from game.engine.records.referee import judge
from game.models import Match

SAMPLES = Path(__file__).parent / "samples"


def test_a_running_match_in_format_1_opens():
    state = Match(state_json=(SAMPLES / "state-1.json").read_text()).state
    assert (state.step, state.match.totals) == ("1.play.6", (100, -100, 100, -100))
    assert [player.control for player in state.players] == ["stand_in", "member", "left", "bot"]
    assert state.bots_to_move == (2,)


def test_a_record_in_format_1_keeps_its_verdict():
    with (SAMPLES / "record-1.json").open("rb") as file:
        [(_, record)] = read_records(file)
    verdict = judge(record)
    assert [deal.fair for deal in verdict.deals] == [True, True]
    assert (verdict.totals, verdict.places) == ((0, -100, 0, -100), (1, 3, 1, 3))
