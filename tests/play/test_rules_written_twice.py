"""A game's revision is added up both in Python and in SQL. This test compares the two forms."""

from uuid import UUID

import pytest

from games.lists import home
from games.selectors import tables
from ohno_service.base.db import sql
from tests.support.tables import USUAL, ask, start

IN_SQL = f"""SELECT {home.REVISION} FROM games_game g
    LEFT JOIN games_seat s ON s.game_id = g.id AND s.player_id = %s LEFT JOIN games_hand h ON h.seat_id = s.id
    WHERE g.id = %s"""


def revisions(game, *people):
    """Return the game's revision for each person, once both forms have agreed on it."""
    table, ids = tables.load(UUID(game["id"])), [UUID(each.id) for each in people]
    in_python = [table.revision_for(table.find_seat(each)) for each in ids]
    assert [sql.run(sql.database(), IN_SQL, [each.hex, table.game.id.hex])[0][0] for each in ids] == in_python
    return in_python


@pytest.mark.usefixtures("clock")
def test_python_and_sql_count_the_same_revision(ann, bob, cat):
    lobby = ann.create_game(seats=2)
    assert revisions(lobby, ann, cat) == [lobby["version"]] * 2

    game = start(ann, bob, deck=USUAL)
    bob.give_time(game)
    bob.set_plan(game, moves=[ask(0, "fox")])

    public = game["version"] + 1
    assert revisions(game, ann, bob, cat) == [public, public + 1, public]
