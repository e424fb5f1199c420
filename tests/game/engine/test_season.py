from game.engine.tournament.ranking import Finish, season_table


def evening(*places):
    """The places of players 1, 2 and so on."""
    return [Finish(player, place, 0) for player, place in enumerate(places, start=1)]


def points(*evenings):
    return {line.player: line.points for line in season_table(evenings)}


def test_an_evening_gives_a_point_for_playing_and_one_for_each_below():
    assert points(evening(1, 2, 3, 4), evening(3, 1, 2)) == {1: 5, 2: 6, 3: 4, 4: 1}


def test_partners_and_others_who_share_a_place_do_not_beat_each_other():
    assert points(evening(1, 1, 2, 2, 3, 3)) == {1: 5, 2: 5, 3: 3, 4: 3, 5: 1, 6: 1}


def test_one_who_has_gone_has_no_line_and_was_still_beaten():
    assert points([Finish(1, 1, 0), Finish(None, 2, 0)]) == {1: 2}


def test_match_points_part_those_who_are_level_and_the_rest_share_a_rank():
    table = season_table([evening(1, 1, 1, 4), [Finish(3, 1, 10)], evening(1, 1)])
    assert [(line.rank, line.player, line.evenings) for line in table] == [
        (1, 3, 2),
        (2, 1, 2),
        (2, 2, 2),
        (4, 4, 1),
    ]
