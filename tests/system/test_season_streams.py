"""A season's stream, from a real server on the embedded default."""

from contextlib import ExitStack

import pytest

from tests.support import streams
from tests.support.clients import refused
from tests.support.families import adult_at
from tests.support.groups import group_of, pupils_of, read, running_game, season_of, tables
from tests.support.tables import play_turn
from tests.system.test_streams import api, server  # noqa: F401

pytestmark = pytest.mark.once


@pytest.fixture
def teacher(api):  # noqa: F811
    return adult_at(api, "Teacher")


def test_every_board_follows_a_move_a_result_and_the_next_round(teacher):
    pupils = pupils_of(teacher, group := group_of(teacher), "Mia", "Leo")
    season = season_of(teacher, group, *pupils)
    game = running_game(pupils[0])

    with ExitStack() as stack:
        boards = [stack.enter_context(streams.season(each, season)) for each in (teacher, *pupils)]
        whole = {"season": read(teacher, season), "tables": tables(teacher, season), "table_ids": [game["id"]]}
        assert [next(each) for each in boards] == [whole] * 3

        play_turn(pupils[0 if game["my_turn"] else 1], game)
        moved = {"season": None, "tables": tables(teacher, season), "table_ids": None}
        assert all(moved in each for each in boards)

        pupils[1 if game["my_turn"] else 0].resign(game)
        for board in boards:
            assert any(each["season"] and each["season"]["standings"][0]["stars"] == 3 for each in board)
    with streams.season(teacher, season) as board:
        assert next(each["table_ids"] for each in board if each["table_ids"] not in ([], [game["id"]], None))


def test_a_stream_of_standings_has_no_tables_and_ends_with_the_membership(teacher, ann, bob):
    season = season_of(teacher, group := group_of(teacher, ann, bob), teacher, bob)

    with refused("NOT_FOUND"), streams.season(ann, season, tables=False) as updates:
        assert next(updates) == {"season": read(ann, season), "tables": [], "table_ids": []}
        bob.update_me(display_name="Rob")
        assert "Rob" in [each["player"]["display_name"] for each in next(updates)["season"]["standings"]]
        teacher.remove_member(group_id=group["id"], player_id=ann.id)
        next(updates)
    with refused("NOT_FOUND"), streams.season(ann, season) as updates:
        next(updates)


def test_a_block_takes_a_table_and_a_name_off_one_board_only(teacher, ann, bob):
    season = season_of(teacher, group_of(teacher, ann, bob), teacher, bob)

    with streams.season(ann, season) as anns, streams.season(teacher, season) as teachers:
        assert next(anns) == next(teachers)
        bob.block_player(player_id=ann.id)
        update = next(anns)
        play_turn(teacher if running_game(teacher)["my_turn"] else bob, running_game(bob))

        assert (update["table_ids"], "Bob" in str(update)) == ([], False)
        assert "Bob" in str(next(teachers)["tables"])
