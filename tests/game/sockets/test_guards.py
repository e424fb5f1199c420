"""Against a running site. On the services, a member's sockets are in different processes."""

import base64
import errno
import json
import socket
import urllib.error
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Opcode
from websockets.sync.client import connect

from game.sockets import limits
from tests.support import fuzz
from tests.support.client import Visitor, start_match
from tests.support.servers import wait_for
from tests.support.visitors import PASSWORD, log_in, sign_up


@pytest.fixture(scope="module")
def site(start_site):
    """Its heartbeat is too slow to be what closes a socket."""
    return start_site(time_scale=100)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def on_each_process(site, visitor):
    return [Visitor(url, visitor.name, visitor.session) for url in site.urls]


def close_code(tab):
    tab.reader.join(timeout=30)
    return tab.socket.close_code


def still_answers(tab):
    tab.send("rematch")
    return tab.refusal()["reason"] == "no_rematch"


def test_the_socket_for_calls_needs_a_login_and_ends_with_it(site):
    visitor = site.visitor()
    waiting = visitor.connect("/inbox/")
    waiting.until(lambda: waiting.received, "a first frame")
    assert waiting.received == ['{"type":"inbox"}']
    visitor.post("/accounts/logout/")
    assert close_code(waiting) == 4401
    assert close_code(visitor.connect("/inbox/")) == 4401


def test_logging_out_closes_that_logins_sockets_and_a_new_password_all_others(site, stack):
    desk = sign_up(site.url, "Selin")
    phone, tablet = (log_in(site.urls[-1], "Selin") for _ in range(2))
    path = desk.open_table()
    on_desk, on_phone, on_tablet = (
        stack.enter_context(visitor.connect(path)) for visitor in (desk, phone, tablet)
    )
    on_each_process(site, phone)[0].post("/accounts/logout/")
    assert close_code(on_phone) == 4401
    assert still_answers(on_desk)
    assert still_answers(on_tablet)

    new = {"oldpassword": PASSWORD, "password1": "maca-asi-13", "password2": "maca-asi-13"}
    desk.post("/accounts/password/change/", **new)
    assert [close_code(on_tablet), close_code(on_desk)] == [4401, 4401]


def test_ending_a_login_from_another_closes_its_sockets(site, stack):
    desk, phone = sign_up(site.url, "Nehir"), log_in(site.urls[-1], "Nehir")
    path = desk.open_table()
    on_desk, on_phone = (stack.enter_context(visitor.connect(path)) for visitor in (desk, phone))
    desk.post("/accounts/sessions/", end="others")
    assert close_code(on_phone) == 4401
    assert still_answers(on_desk)


def test_the_oldest_socket_gives_way_to_one_too_many(site, stack):
    visitors = on_each_process(site, site.visitor())
    path = visitors[0].open_table()

    def another(number):
        return stack.enter_context(visitors[number % len(visitors)].connect(path))

    oldest, second, *_, newest = map(another, range(limits.SOCKETS_FOR_A_MEMBER))
    assert still_answers(oldest)
    another(1)
    assert close_code(oldest) == 4409
    assert "20 sekme" in oldest.refusal()["message"]
    assert still_answers(second)
    assert still_answers(newest)


def test_too_many_messages_are_refused_and_a_flood_is_closed(site, stack):
    visitor = site.visitor()
    tab = stack.enter_context(visitor.connect(visitor.open_table()))
    for _ in range(limits.MESSAGES_IN_A_BURST):
        tab.socket.send("?")
    tab.until(lambda: len(tab.refusals) == limits.MESSAGES_IN_A_BURST, "the answers")
    with suppress(ConnectionClosed):
        for _ in range(2 * limits.FLOOD):
            tab.socket.send("?")
    assert close_code(tab) == 4429
    reasons = [refusal["reason"] for refusal in tab.refusals]
    assert reasons[: limits.MESSAGES_IN_A_BURST] == ["malformed"] * limits.MESSAGES_IN_A_BURST
    assert reasons[-1] == "too_many_messages"


def test_a_huge_message_is_not_read(site, stack):
    visitor = site.visitor()
    tab = stack.enter_context(visitor.connect(visitor.open_table()))
    with suppress(ConnectionClosed):
        tab.socket.send(" " * 200_000)
    assert close_code(tab) in (1006, 1009)
    assert tab.refusals == []


def test_only_match_frames_are_compressed_so_that_no_chat_shares_a_window_with_a_hand(site):
    class Noting(ClientPerMessageDeflateFactory):
        def process_response_params(self, *parameters):
            extension = super().process_response_params(*parameters)
            decode = extension.decode

            def noted(frame, **limits):
                plain = decode(frame, **limits)
                if frame.opcode is Opcode.TEXT:
                    is_compressed[json.loads(bytes(plain.data))["type"]] = frame.rsv1
                return plain

            extension.decode = noted
            return extension

    visitor, is_compressed = site.visitor(), {}
    url = f"ws{visitor.url[4:]}{visitor.post('/play/practice/', mode='ihaleli')}socket/"
    with connect(url, additional_headers={"Cookie": visitor.cookie}, extensions=[Noting()]) as line:
        while '"sanctions"' not in line.recv(30):
            pass
        assert [is_compressed[kind] for kind in ("match", "table", "chat")] == [True, False, False]


def test_tables_opened_are_counted_over_all_processes(site):
    visitors = on_each_process(site, site.visitor())
    for number in range(60):
        with pytest.raises(urllib.error.HTTPError, match="400"):
            visitors[number % len(visitors)].post("/play/practice/", mode="none")
    with pytest.raises(urllib.error.HTTPError, match="429"):
        visitors[0].open_table()


def test_a_client_that_never_reads_is_dropped(site, stack):
    visitor, other = site.visitor(), site.visitor()
    path = visitor.open_table()
    tab = stack.enter_context(visitor.connect(path))
    for _ in range(3):
        assert tab.ask("say", text="🂡" * 200) is None

    address = urlsplit(visitor.url)
    deaf = stack.enter_context(socket.socket())
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.connect((address.hostname, address.port))
    deaf.sendall(
        f"GET {path}socket/ HTTP/1.1\r\nHost: {address.netloc}\r\nCookie: {visitor.cookie}\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {base64.b64encode(bytes(16)).decode()}\r\n\r\n".encode()
    )
    wait_for(lambda: b'"table"' in deaf.recv(4096, socket.MSG_PEEK), "the first frame")
    for _ in range(150):  # Each sends the member's sockets the chat anew.
        tab.send("block", name=other.name, kind=None)
    tab.until(lambda: len(tab.done) == 150, "the answers")

    def was_reset():
        return deaf.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) == errno.ECONNRESET

    wait_for(was_reset, "the drop", timeout=30)  # Daphne's own ping would take 50 s.
    assert still_answers(tab)


def test_no_message_breaks_a_socket_or_changes_the_match(site, stack):
    visitors = [site.visitor() for _ in range(4)]
    path, tabs = start_match(visitors, stack)
    [first] = tabs[0].view["deal"]["to_move"]
    out_of_turn = visitors[(first + 1) % 4]
    versions = tabs[0].table["version"], tabs[0].match["version"]

    @settings(max_examples=15, deadline=None, derandomize=True, database=None)
    @given(st.lists(fuzz.frames, min_size=15, max_size=15))
    def send(frames):
        with out_of_turn.connect(path) as tab:
            for frame in frames:
                tab.socket.send(frame)
            tab.socket.send(" " * 5_000)  # Its answer comes after all the others.
            tab.until(lambda: tab.refusals and tab.refusals[-1]["reason"] == "too_large", "answers")
            assert "fault" not in [refusal["reason"] for refusal in tab.refusals]

    send()
    with out_of_turn.connect(path) as tab:
        tab.until_dealt()
        assert (tab.table["version"], tab.match["version"]) == versions
