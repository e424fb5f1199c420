from contextlib import suppress

import msgspec
from hypothesis import given, settings

from game.matches.models import Match
from game.refusals import RefusedError
from game.sockets import messages
from game.tables.models import Table
from tests.support import fuzz
from tests.support.tables import running_table, state_of

seeded = settings(deadline=None, derandomize=True, database=None)


@settings(seeded, max_examples=500)
@given(fuzz.frames)
def test_a_frame_is_refused_or_read_as_what_it_says(frame):
    try:
        message = messages.decode(frame if isinstance(frame, str) else None)
    except RefusedError as refusal:
        assert refusal.reason == "malformed"  # noqa: PT017
    else:
        assert msgspec.json.decode(frame).items() <= msgspec.to_builtins(message).items()


def test_no_request_out_of_turn_raises_or_changes_the_game(members, clock):
    table = running_table(members)
    seat = (state_of(table).to_move[0] + 1) % 4
    sender = messages.Sender(members[seat], table.pk, table.match_id, seat)
    before = list(Match.objects.values()), list(Table.objects.values())
    carried_out = set()

    @settings(seeded, max_examples=400)
    @given(fuzz.requests)
    def send(text):
        clock.jump(10)  # past the chat's own limit
        with suppress(RefusedError):
            request = messages.decode(text)
            carried_out.add(type(request))
            messages.carry_out(request, sender)

    send()
    assert carried_out == set(messages.request_types())
    assert (list(Match.objects.values()), list(Table.objects.values())) == before
