import pytest
from msgspec.structs import replace

from game import bots
from game.engine.moves import parse_move
from game.matches import advice
from game.reviews import actions as reviews
from game.reviews.models import Review
from game.tables.actions import departure
from tests.support.broker import watching_tasks
from tests.support.matches import INCIDENTS, stored_match
from tests.support.mistakes import bidding, playing, review_of
from tests.support.tables import refused, running_table

pytestmark = pytest.mark.usefixtures("expert_ready")


def finish_reviews():
    while Review.objects.under_way().exists():
        reviews.advance_reviews()


def reviewed(member, match):
    reviews.request_review(member, match)
    finish_reviews()
    return member.reviews.get(match=match)


def bids_thirteen_then_follows_the_expert(view):
    return parse_move("bid 13") if "bid 13" in view.legal else advice.best_choice(view)


def test_the_one_blunder_is_found_and_moves_that_a_hint_gave_are_not_faulted(members):
    match = stored_match(members[:1], length=1, choose=bids_thirteen_then_follows_the_expert)
    review = reviewed(members[0], match)
    [mistake] = review.mistakes
    assert match.result.record.deals[0].moves[mistake["move"]] == (0, "bid 13")
    assert mistake["loss"] > 100
    costs = mistake["costs"]
    assert (costs[mistake["better"]], costs["bid 13"]) == (0, mistake["loss"])
    assert costs["bid 12"] > 0
    assert mistake["why"]["worse"] == "bid 13"
    assert len(mistake["why"]["counts"]) == 4
    assert review.deals == 1
    assert review.reviewed == review.decisions > 5


@pytest.mark.parametrize(
    ("gaps", "error", "loss"),
    [
        ([9, 9, 10, 11], 1, 10),
        ([9, 9, 10, 11], 8, None),  # within the noise
        ([9, 1, 0, -1], 0.1, None),  # the first search was lucky
        ([1, 1, 1, 1], 0, None),  # certain, but not worth a word
    ],
)
def test_a_loss_is_measured_afresh_and_must_stand_out(members, monkeypatch, gaps, error, loss):
    match = stored_match(members[:1], length=1)
    decision = next(advice.decisions(match.result, 0))
    decision = decision._replace(view=replace(decision.view, score=None))
    better = parse_move(next(move for move in decision.view.legal if move != str(decision.move)))
    searches = (
        [bots.Appraisal(better, gap, 0), bots.Appraisal(decision.move, 0, error)] for gap in gaps
    )
    monkeypatch.setattr(bots, "appraise", lambda *asked: next(searches))
    costs = {str(better): 0, str(decision.move): loss}
    assert advice.mistake(decision) == (loss and (str(better), loss, False, costs))


def test_only_the_members_own_choices_count_and_each_from_what_the_seat_saw(members):
    match = stored_match(members[:2], INCIDENTS, mode="kozmaca")
    record, sources = match.result.record, match.result.sources
    for seat in 0, 1:
        for deal, index, view, move in advice.decisions(match.result, seat):
            assert record.deals[deal].moves[index] == (seat, str(move))
            assert sources[deal][index] == "member"
            assert len(view.legal) > 1
            assert set(view.hand) <= set(record.deals[deal].hands[seat])
            assert view.phase != "bid" or view.calls == (), "the others' bids were sealed"
    assert max(each[:2] for each in advice.decisions(match.result, 1)) < (2, 13), "it left"


def test_a_declarers_review_covers_the_open_hand(members):
    def declares(view):
        return parse_move(view.legal[-1])

    match = stored_match(members[:1], length=1, mode="ihaleli-partners", choose=declares)
    special = [each for each in advice.decisions(match.result, 0) if each.view.to_move != (0,)]
    assert special
    assert all(str(advice.best_choice(each.view)) in each.view.legal for each in special[:2])


def test_it_goes_in_small_tasks_on_its_own_queue_and_survives_their_loss(
    members, django_capture_on_commit_callbacks
):
    match = stored_match(members[:1], length=1)
    progress = []
    with watching_tasks() as sent:
        with django_capture_on_commit_callbacks(execute=True):
            reviews.request_review(members[0], match)
        while sent:
            [task] = sent
            sent.clear()
            assert task.queue == "reviews"
            with django_capture_on_commit_callbacks(execute=True):
                task.run()
            progress.append(Review.objects.get().reviewed)
    review = Review.objects.get()
    assert progress[:2] == [3, 6]
    assert (review.state, review.reviewed) == ("done", review.decisions)

    Review.objects.update(state="under_way", reviewed=0, mistakes=[])
    stale = Review.objects.get()
    finish_reviews()  # as beat would
    reviews._advance(stale)  # as a second worker might
    assert Review.objects.values_list("state", "mistakes").get() == ("done", review.mistakes)


def test_an_older_review_gets_its_reasons_and_keeps_the_rest(members):
    match = stored_match(members[:1], length=1)
    review = review_of(members[0], match, (bidding, 9), *[(playing, 5)] * 3)
    Review.objects.update(lacks_reasons=True)
    for explained in 3, 4, 4:
        reviews.advance_reviews()
        mistakes = Review.objects.get().mistakes
        assert sum(each.pop("why", {}).get("better") == each["better"] for each in mistakes) == (
            explained
        )
        assert mistakes == review.mistakes
    assert not Review.objects.to_explain().exists()


def test_a_mistake_that_the_playouts_do_not_bear_out_is_left_out(members, monkeypatch):
    def blames_a_card_against_itself(decision):
        is_card = decision.view.phase == "play" and len(decision.view.hand) < 6
        return advice.Mistake(str(decision.move), 5, False, {}) if is_card else None

    match = stored_match(members[:1], length=1)
    assert any(map(blames_a_card_against_itself, advice.decisions(match.result, 0)))
    monkeypatch.setattr(advice, "mistake", blames_a_card_against_itself)
    assert reviewed(members[0], match).mistakes == []


def test_while_one_thread_reviews_the_others_return_at_once(members):
    reviews.request_review(members[0], stored_match(members[:1], length=1))
    with reviews._one_at_a_time:
        reviews.advance_reviews()
    assert Review.objects.get().reviewed == 0


def test_reviews_take_turns_and_one_that_fails_holds_up_no_other(members, monkeypatch):
    match = stored_match(members[:2], length=1)
    for member in members[:2]:
        reviews.request_review(member, match)
    with monkeypatch.context() as broken:
        broken.setattr(bots, "appraise", None)
        reviews.advance_reviews()
    assert members[0].reviews.get().state == "failed"
    reviews.advance_reviews()
    reviews.request_review(members[0], match)
    standing = Review.objects.order_by("seat").values_list("state", "reviewed")
    assert list(standing.all()) == [("under_way", 0), ("under_way", 3)]
    reviews.advance_reviews()
    assert list(standing.all()) == [("under_way", 3), ("under_way", 3)]


def test_it_is_for_a_player_of_a_finished_match(members):
    with refused("no_seat"):
        reviews.request_review(members[1], stored_match(members[:1], length=1))
    with refused("no_seat"):
        reviews.request_review(members[2], running_table(members[2:]).match)


def test_new_reviews_are_limited_by_the_hour_but_asking_again_is_free(members, clock, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_IN_AN_HOUR", 2)
    *allowed, one_more = [stored_match(members[:1], length=1) for _ in range(3)]
    for match in allowed * 2:
        reviews.request_review(members[0], match)
    with refused("too_many_reviews"):
        reviews.request_review(members[0], one_more)
    clock.jump(3601)
    reviews.request_review(members[0], one_more)
    assert Review.objects.count() == 3


def test_a_review_goes_with_its_members_account(members):
    reviews.request_review(members[0], stored_match(members[:1], length=1))
    departure.delete_account(members[0])
    assert not Review.objects.exists()
