"""Reviews and inspections judged a burial card by card. Those that this misled are made again."""

import json
from typing import Any

from django.db import migrations


def _is_a_burial(move: str) -> bool:
    return move.startswith("bury ")


def _counted_twice(review: Any) -> int:
    """The cards that the member buried after each burial's first."""
    result = json.loads(review.match.result_json)
    buried = (
        sum(
            (seat, source) == (review.seat, "member") and _is_a_burial(move)
            for (seat, move), source in zip(deal["moves"], sources, strict=True)
        )
        for deal, sources in zip(result["record"]["deals"], result["sources"], strict=True)
    )
    return sum(cards - 1 for cards in buried if cards)


def judge_again(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    reviews = apps.get_model("game", "Review").objects.using(alias)
    for review in reviews.filter(match__table__mode="gommeli").select_related("match").iterator():
        extra = _counted_twice(review)
        is_faulted = any(_is_a_burial(mistake["better"]) for mistake in review.mistakes)
        if not (extra or is_faulted):
            continue
        review.decisions -= extra
        if review.state == "done" and not is_faulted:
            review.reviewed = review.decisions
        else:
            review.reviewed, review.mistakes = 0, []
            review.state = "failed" if review.state == "failed" else "under_way"
        review.save()

    inspections = apps.get_model("game", "Inspection").objects.using(alias)
    # Only a verdict on the cards can rest on a burial, but any list of moves can show one.
    found = inspections.filter(player__match__table__mode="gommeli", way__in=("cards", "lowest"))
    found.update(done=False, way="", moves=[], against_chance=None)


class Migration(migrations.Migration):
    dependencies = [("game", "0026_places_of_those_who_played")]

    operations = [migrations.RunPython(judge_again, migrations.RunPython.noop, elidable=True)]
