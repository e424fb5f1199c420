"""Chat and moderation on real sockets. On the services, these are in two web processes."""

import re
from contextlib import ExitStack

import pytest

from tests.support.client import Visitor, start_match
from tests.support.timing import patient


@pytest.fixture(scope="module")
def site(start_site):
    return start_site(time_scale=4, **patient())


@pytest.fixture(scope="module")
def moderator(site):
    visitor = site.visitor()
    site.manage("moderator", visitor.name)
    return visitor


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def test_a_line_reaches_each_reader_in_their_language_and_a_newcomer_too(site, stack):
    host, guest, newcomer = (site.visitor() for _ in range(3))
    path = host.open_table()
    turkish = stack.enter_context(host.connect(path))
    english = stack.enter_context(guest.connect(path, **{"Accept-Language": "en"}))
    assert turkish.ask("phrase", phrase="good_game") is None
    assert english.ask("say", text="<b>merhaba</b>\0\u202e amk") is None
    turkish.until(lambda: turkish.heard == ["İyi oyunlar", "<b>merhaba</b> ***"], "both lines")
    english.until(lambda: english.heard[:1] == ["Have a good game"], "the phrase")
    late = stack.enter_context(newcomer.connect(path))
    late.until(lambda: late.heard == turkish.heard, "the history")
    assert not [text for tab in (turkish, english, late) for text in tab.received if "amk" in text]

    assert english.ask("say", text="x" * 201) == "too_long"
    assert english.ask("emoji", emoji="💩") == "malformed"


def test_the_limit_holds_across_tabs_and_processes(site, stack):
    member = site.visitor()
    path = member.open_table()
    tabs = [
        stack.enter_context(Visitor(url, member.name, member.session).connect(path))
        for url in (site.urls * 2)[:2]
    ]
    for tab in tabs * 2:
        tab.send("emoji", emoji="👍")
    tabs[0].until(lambda: sum(len(tab.done + tab.refusals) for tab in tabs) == 4, "the answers")
    [refusal] = tabs[0].refusals + tabs[1].refusals
    assert (refusal["reason"], refusal["request"]) == ("too_fast", "emoji")
    assert re.search(r"\d+ sn", refusal["message"])


def test_players_hear_neither_spectators_nor_whom_they_block(site, stack):
    visitors = [site.visitor() for _ in range(3)]
    path, (deaf, loud) = start_match(visitors[:2], stack)
    watcher = stack.enter_context(visitors[2].connect(path))
    assert deaf.ask("block", name=visitors[1].name, kind="block") is None
    watcher.ask("say", text="kibitz")
    loud.ask("say", text="gürültü")
    deaf.ask("say", text="son")
    for tab in (deaf, loud, watcher):
        tab.until(lambda tab=tab: "son" in tab.heard, "the last line")
    assert (deaf.heard, loud.heard) == (["son"], ["gürültü", "son"])
    assert watcher.heard == ["kibitz", "gürültü", "son"]
    assert "kibitz" not in "".join(deaf.received + loud.received)


def test_a_member_whom_the_host_removed_hears_no_more(site, stack):
    visitors = [site.visitor() for _ in range(2)]
    path = visitors[0].open_table()
    host, removed = (stack.enter_context(visitor.connect(path)) for visitor in visitors)
    removed.send("sit", seat=1)
    host.until(lambda: host.table["seats"][1], "the seat to be taken")
    host.send("clear_seat", seat=1, version=host.table["version"])
    removed.until(lambda: removed.room["barred"], "the removal")
    host.ask("say", text="gizli")
    host.send("add_bot", seat=2)
    removed.until(lambda: removed.table["seats"][2], "a change that came after the line")
    returned = stack.enter_context(visitors[1].connect(path))
    returned.until(lambda: returned.notices is not None, "the history")
    assert host.heard == ["gizli"]
    assert "gizli" not in "".join(removed.received + returned.received)


def test_a_deletion_a_mute_and_a_ban_reach_open_sockets(site, stack, moderator):
    visitors = [site.visitor() for _ in range(2)]
    _, (witness, offender) = start_match(visitors, stack)
    offender.ask("say", text="kaba söz")
    witness.until(lambda: witness.heard, "the line")

    [said] = [key for key, line in witness.lines.items() if line["name"]]
    moderator.post(f"/staff/chat/{said}/delete/", reason="Kaba")
    witness.until(lambda: witness.heard == offender.heard == [], "the line to vanish")

    [notice] = offender.until(lambda: offender.notices, "the reason")
    assert "Gerekçe: Kaba" in notice["message"]
    assert offender.ask("read_warning", id=notice["id"]) is None
    offender.until(lambda: offender.notices == [], "the notice to go")

    sanction = f"/staff/members/{visitors[1].name}/sanction/"
    moderator.post(sanction, kind="mute", duration="day", reason="Kaba")
    offender.until(lambda: offender.notices, "the notice")
    assert offender.ask("phrase", phrase="sorry") == "muted"

    moderator.post(sanction, kind="ban", duration="week", reason="Kaba")
    offender.until(lambda: offender.socket.close_code == 4401, "the socket to close")
    witness.until(lambda: witness.view["players"][1]["control"] == "left", "the bot")


def test_a_name_that_is_taken_away_goes_from_every_open_chat(site, stack, moderator):
    host, rude, watcher = (site.visitor() for _ in range(3))
    path = host.open_table()
    speaker, listener = (stack.enter_context(each.connect(path)) for each in (rude, watcher))

    def speakers():
        return {line["name"] for line in listener.lines.values()} - {None}

    speaker.ask("say", text="önce")
    listener.until(lambda: speakers() == {rude.name}, "the first line")
    moderator.post(
        f"/staff/members/{rude.name}/sanction/", kind="rename", duration="day", reason="Ad"
    )
    listener.until(lambda: rude.name not in speakers(), "the new name")
    speaker.ask("say", text="sonra")
    listener.until(lambda: listener.heard == ["önce", "sonra"], "the second line")
    [name] = speakers()
    assert listener.ask("block", name=name, kind="mute") is None
    listener.until(lambda: not listener.heard, "silence")
