"""What other pages do for a member's seat, and say of their company."""

import pytest

from accounts.actions import guests
from game.tables.models import Kind, Seat
from tests.support.pages import words
from tests.support.tables import finished_table, make_move, running_table, waiting_table

pytestmark = pytest.mark.usefixtures("clock")


def test_the_sign_up_form_keeps_a_guests_seat_until_they_are_back(client, members):
    table = finished_table([members[0], guest := guests.create()])
    client.force_login(guest)
    client.get("/accounts/signup/")
    assert Seat.objects.get(member=guest).is_kept
    client.get(table.get_absolute_url())
    assert not Seat.objects.get(member=guest).is_kept


def test_one_who_blocks_from_a_profile_is_told_if_the_other_sits_with_them(client, member, members):
    waiting_table([member, members[0]])
    for other, is_told in ((members[0], True), (members[1], False)):
        page = client.post(f"{other.get_absolute_url()}block/", {"kind": "block"}, follow=True)
        assert ("hâlâ masanda" in words(page)) == is_told


def test_a_frame_tells_one_who_left_from_one_whose_match_is_put_down(client, member):
    def has_left(table):
        return client.get(table.get_absolute_url()).context["setup"]["frames"][0]["left"]

    put_down = running_table([member], kind=Kind.PRACTICE)
    left = running_table([member])
    make_move(left, 0, "leave")
    assert (has_left(put_down), has_left(left)) == (False, True)


def test_a_guests_number_stays_whole_in_a_matchs_sheet(client, member):
    match = finished_table([member, guest := guests.create()]).match
    assert f"Misafir<wbr>{guest.username[7:]}" in client.get(match.get_absolute_url()).text
