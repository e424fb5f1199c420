"""`check --deploy` shows what the operator's page shows."""

from typing import Any

from django.core import checks
from django.utils import translation

from batak_site.doctor import database
from game.operations import problems


@translation.override("en")
def launch(**kwargs: Any) -> list[checks.CheckMessage]:
    """It is often run before the first start, so a missing database is nothing to warn of."""
    found = problems.without_database() if database.problem() else problems.standing()
    return [
        checks.Warning(each.text, id=f"batak.{each.id}") for each in found if not each.is_advice
    ]
