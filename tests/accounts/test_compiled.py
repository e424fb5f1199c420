from datetime import timedelta

import pytest
from django.db.models import F, Q
from django.utils import timezone

from accounts import compiled
from accounts.models import Member
from game.tables.models import Table
from tests.support.tables import waiting_table


def test_a_query_is_built_for_its_first_call_and_answers_each_for_itself(members):
    built = []

    @compiled.objects
    def others(among, but, since):
        built.append(among)
        joined = Member.objects.filter(pk__among=among, date_joined__gte=since)
        return joined.exclude(username=but).annotate(gold=F("wallet__balance")).order_by("pk")

    first, second, third, fourth = members
    assert others(members, first.username, first.date_joined) == [second, third, fourth]
    built.clear()
    [found] = others({first.pk, second.pk, third.pk}, third.username, second.date_joined)
    assert (found, found.date_joined, found.gold) == (second, second.date_joined, 2500)
    assert found.is_guest is False
    assert others([], "", first.date_joined) == others(members, "", timezone.now()) == []
    assert not built


def test_it_gives_what_the_queryset_would(members):
    """It calls Django's compiler itself, so this fails if an upgrade changes that."""
    waiting_table(members[:2], mode="kozmaca", options={"strict": True})
    tables = Table.objects.annotate(since=F("host__date_joined"), free=Q(stake=0))
    for queryset in (tables, tables.only("options", "quick")):
        [found], expected = compiled.objects(queryset.all)(), queryset.get()
        assert repr(vars(found) | {"_state": ""}) == repr(vars(expected) | {"_state": ""})
    values = tables.values_list("since", "options", "free", "quick")
    assert repr(compiled.rows(values.all)()) == repr(list(values))


def test_its_clock_goes_on(member, time_machine):
    online = compiled.rows(lambda: Member.objects.online().values_list("pk"))
    Member.objects.update(seen_at=timezone.now())
    assert online() == [(member.pk,)]
    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    assert online() == []


def test_one_that_reads_the_clock_itself_is_refused(db):
    with pytest.raises(ValueError, match="would keep the time"):
        compiled.objects(lambda: Member.objects.filter(seen_at__lt=timezone.now()))()


def test_one_that_runs_another_is_refused(db):
    keys = compiled.rows(lambda: Member.objects.values_list("pk"))
    with pytest.raises(ValueError, match="would keep this answer"):
        compiled.objects(lambda: Member.objects.filter(pk__among=keys()))()


def test_a_constant_may_hold_what_sql_and_its_placeholders_are_made_of(member):
    text = "%s' %% \\"
    Member.objects.update(wanted_name=text)
    found = compiled.objects(lambda key: Member.objects.filter(wanted_name=text, pk=key))
    assert (found(member.pk), found(0)) == ([member], [])
