import pytest

from accounts.models import Member

pytestmark = pytest.mark.django_db


def test_among_finds_what_in_finds_whatever_the_strings_hold():
    members = [Member.objects.create_user(name) for name in ("Işıl", "Çağrı", "Ali")]
    for column, wanted, count in [
        ("pk", {members[0].pk, members[2].pk, *range(2**40, 2**40 + 70_000)}, 2),
        ("pk", [], 0),
        ("username", ["Işıl", "Çağrı", "ali", "%s", '"]', "'); --", "Ali" + " " * 200 + "x"], 2),
    ]:
        found = set(Member.objects.filter(**{f"{column}__among": wanted}))
        assert found == {each for each in members if getattr(each, column) in wanted}
        assert len(found) == count
