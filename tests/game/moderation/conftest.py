from types import SimpleNamespace

import pytest

from game.chat import actions as chat
from game.chat.models import ChatLine
from game.moderation.actions import verdicts
from game.moderation.models import Report
from tests.support.tables import running_table


@pytest.fixture
def case(members, moderator, clock):
    """At a running table for gold, the filter has reported a member who was warned before."""
    table, offender = running_table(members, stake=100), members[0]
    verdicts.sanction(moderator, offender, "warn", "An earlier word", None)
    chat.say(table.pk, members[1], "Güneşli bir gün")
    chat.say(table.pk, offender, "hadi siktir")
    chat.say(table.pk, members[2], "ayıp oluyor")
    report = Report.objects.get()
    line = ChatLine.objects.get(pk=report.line_id)
    return SimpleNamespace(table=table, offender=offender, report=report, line=line)
