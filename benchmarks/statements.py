"""Print, as JSON, the SQL of one turn-passing move in each of several new games, made repeatable for pgbench."""

import json
import os
import re
import sys
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ohno_service.settings")
django.setup()

from django.db import connection  # noqa: E402
from django.utils import timezone  # noqa: E402
from psycopg import ClientCursor  # noqa: E402

from games.engine.cards import PACK  # noqa: E402
from games.lobby import services as lobby  # noqa: E402
from games.lobby.setups import Setup  # noqa: E402
from games.play import services as play  # noqa: E402
from games.selectors import views  # noqa: E402
from players.accounts.selectors import actors  # noqa: E402
from players.accounts.services import guests  # noqa: E402

# Values that must differ from one run of a statement to the next. `:n` is pgbench's counter.
FRESH = {
    "games_action": {"number": ":n", "key": "md5(random()::text)"},
    "notifications_notification": {"id": "gen_random_uuid()", "turn": ":n"},
}


def of_one_move() -> list[str]:
    now = timezone.now()
    tokens = [guests.create_guest("Guest", address="", now=now).token for _ in range(2)]
    game = lobby.create_game(actors.by_token(tokens[0]), Setup(2, deck=PACK[::4] * 4), now=now)
    lobby.join_game(actors.by_token(tokens[1]), game.invite_code or "", now=now)
    statements: list[str] = []

    def note(execute: Any, sql: str, parameters: list[Any], *rest: Any) -> Any:
        literals = [ClientCursor(connection.connection).mogrify("%s", [each]) for each in parameters]
        for table, columns, marks in re.findall(r"INSERT INTO (\w+) \((.*?)\) VALUES \((.*?)\)", sql):
            for name, mark in zip(re.findall(r"\w+", columns), re.findall(r"\d+", marks), strict=True):
                literals[int(mark) - 1] = FRESH[table].get(name, literals[int(mark) - 1])
        # pgbench takes a colon and what follows for a variable, even inside a time in quotes.
        literals = ["now()" if "::timestamptz" in each else each for each in literals]
        statements.append(re.sub(r"\$(\d+)", lambda mark: literals[int(mark[1]) - 1], sql))
        return execute(sql, parameters, *rest)

    move = views.game(actors.by_token(tokens[0]), game.id, now=now).legal_moves[1]
    with connection.execute_wrapper(note):
        assert not play.make_move(actors.by_token(tokens[0]), game.id, move, 3, "key", now=now).game.my_turn
    return statements


if __name__ == "__main__":
    print(json.dumps([of_one_move() for _ in range(int(sys.argv[1]))]))
