from game.matches.actions.play import add_salt
from game.tables.actions import seating
from tests.support.tables import fresh, refused, state_of, waiting_table


def test_a_sender_is_told_when_its_salt_is_not_the_one_used(members, clock):
    table = waiting_table(members)
    seating.start(table.pk, members[0], table.version)
    table = fresh(table)
    add_salt(table.match_id, 0, "a" * 32)
    add_salt(table.match_id, 0, "a" * 32)
    with refused("salt_late"):
        add_salt(table.match_id, 0, "b" * 32)
    clock.run(10)
    with refused("salt_late"):
        add_salt(table.match_id, 1, "c" * 32)
    assert state_of(table).salts == ("a" * 32, "", "", "")
