import re

import pytest

from game.sockets.updates import snapshot
from game.tables.models import Kind, Table
from tests.support.tables import running_table, waiting_table

pytestmark = pytest.mark.usefixtures("clock")

TABLE = {"mode": "ihaleli", "speed": "normal", "length": 3, "kind": "private"}


def level_in_frame():
    return snapshot(Table.objects.get().code).table.view.bot_level


def marked_level(page):
    return re.findall(r'name="bot_level" value="(\w+)"[^>]* checked', page.text)


@pytest.mark.parametrize(
    ("choices", "level"),
    [
        ({}, "medium"),
        ({"bot_level": ""}, "medium"),
        ({"bot_level": "easy"}, "easy"),
        ({"bot_level": "easy", "stake": 100}, "expert"),
        ({"bot_level": "easy", "stake": 100, "kind": "practice"}, "easy"),
    ],
)
def test_the_form_sets_the_level(client, member, choices, level):
    client.post("/tables/new/", TABLE | choices)
    assert level_in_frame() == level


def test_the_form_marks_medium_at_first_and_then_the_last_choice(client, member):
    assert marked_level(client.get("/tables/new/")) == ["medium"]
    client.post("/tables/new/", TABLE | {"bot_level": "easy"})
    assert marked_level(client.get("/tables/new/")) == ["easy"]


def test_practice_starts_at_once_and_the_lobby_remembers_its_level(client, member):
    assert marked_level(client.get("/")) == ["medium"]
    client.post("/play/practice/", {"mode": "kozmaca", "bot_level": "expert"})
    assert (Table.objects.get().status, level_in_frame()) == ("playing", "expert")
    assert marked_level(client.get("/")) == ["expert"]


def test_an_unknown_level_opens_no_table(client, member):
    choices = TABLE | {"bot_level": "master"}
    assert client.post("/play/practice/", choices).status_code == 400
    assert "bot_level" in client.post("/tables/new/", choices).context["form"].errors
    assert not Table.objects.exists()


@pytest.mark.parametrize(("stake", "shown"), [(0, ["Acemi"]), (250, ["Usta"])])
def test_the_lobby_lists_the_level_where_bots_sit(client, member, new_member, stake, shown):
    waiting_table([new_member()], kind=Kind.PUBLIC)
    running_table([new_member()], kind=Kind.PUBLIC, bot_level="easy", stake=stake)
    assert re.findall(r"Botlar: (\w+)", client.get("/").text) == shown
