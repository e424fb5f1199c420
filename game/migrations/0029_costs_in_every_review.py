"""The first reviews kept only the cost of the move that was made. They get today's keys."""

import json
from typing import Any

from django.db import migrations


def fill_in(apps: Any, schema_editor: Any) -> None:
    reviews = apps.get_model("game", "Review").objects.using(schema_editor.connection.alias)
    for review in reviews.iterator():
        if all({"costs", "for_match"} <= mistake.keys() for mistake in review.mistakes):
            continue
        deals = json.loads(review.match.result_json)["record"]["deals"]
        for mistake in review.mistakes:
            _, made = deals[mistake["deal"]]["moves"][mistake["move"]]
            mistake.setdefault("for_match", False)
            mistake.setdefault("costs", {made: mistake["loss"]})
        review.save(update_fields=["mistakes"])


class Migration(migrations.Migration):
    dependencies = [("game", "0027_burials_are_one_decision")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop, elidable=True)]
