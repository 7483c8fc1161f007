"""Comparing the clients' own records with what the database holds, and proving that this can fail."""

import hashlib
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from benchmarks import rig
from benchmarks.drill import leagues, webhooks
from benchmarks.drill.phones import Records
from tests.support import audit
from tests.support.services import OHNO, clean_environment

_A_MOVE = "(SELECT game_id, number FROM games_action WHERE by = 'PLAYER' AND key IS NOT NULL LIMIT 1)"
# Each damages the database in one way, and must make the named check complain.
PLANTS = {
    "inbox": "UPDATE notifications_notification SET kind = 'LOST' WHERE (game_id, kind) = "
    "(SELECT id, 'GAME_OVER' FROM games_game WHERE status = 'FINISHED' AND timeouts = 0 LIMIT 1)",
    "deadlines": "UPDATE games_action SET by = 'BOT' WHERE by = 'TIMEOUT'",
    "replay": "UPDATE games_hand SET cards = cards || '[\"FOX\"]' "
    "WHERE seat_id = (SELECT seat_id FROM games_hand LIMIT 1)",
    "seasons": leagues.PLANT,
    "webhooks": webhooks.PLANT,
    "moves": f"DELETE FROM games_action WHERE (game_id, number) = {_A_MOVE}",
}


def complaints(settings: dict[str, Any], records: Records, studio: webhooks.Studio) -> dict[str, list[str]]:
    url = settings["DATABASE_URL"]
    logs: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for (action,) in rig.query(url, "SELECT to_jsonb(a) FROM games_action a ORDER BY game_id, number"):
        logs[action["game_id"]].append(action)
    replay = subprocess.run([*OHNO, "verify_games"], env=clean_environment(**settings), capture_output=True, text=True)
    return {
        "answers": records.surprises,
        "moves": list(_of_moves(logs, records)),
        "replay": replay.stderr.splitlines() if replay.returncode else [],
        "deadlines": list(_of_deadlines(logs, records)),
        "watchers": [
            f"A watcher of game {game} did not get each action once, in order"
            for game, seen in records.watched.items()
            if seen != [action["number"] for action in logs[game]]
        ],
        "seasons": list(leagues.complaints(url)),
        "webhooks": list(studio.complaints(url)),
        "inbox": list(_of_inboxes(url, logs)),
    }


def missed_plants(settings: dict[str, Any], records: Records, studio: webhooks.Studio) -> list[str]:
    for statement in PLANTS.values():
        rig.query(settings["DATABASE_URL"], statement)
    found = complaints(settings, records, studio)
    return [check for check in PLANTS if not found[check]]


def _of_moves(logs: dict[str, list[dict[str, Any]]], records: Records) -> Iterator[str]:
    """Yield a complaint for each difference between the acknowledged moves and the logged ones.

    Clients retry until they are answered, so the two sides must be equal, not just overlap.
    """
    logged = Counter(
        (game_id, action["number"], action["seat"], action["key"], *sorted(action["move"].items()))
        for game_id, log in logs.items()
        for action in log
        if action["by"] == "PLAYER" and action["move"]
    )
    known = Counter(
        (
            each.game_id,
            each.number,
            each.seat,
            hashlib.sha256(each.key.encode()).hexdigest(),
            *sorted(each.move.items()),
        )
        for each in records.moves
    )
    yield from (f"Action {number} of game {game} was acknowledged, and is lost" for game, number, *_ in known - logged)
    yield from (f"Action {number} of game {game} was never acknowledged" for game, number, *_ in logged - known)
    if sorted(logs) != sorted(records.games):
        yield f"The clients made {len(records.games)} games, and there are {len(logs)}"


def _of_deadlines(logs: dict[str, list[dict[str, Any]]], records: Records) -> Iterator[str]:
    for game_id, version, deadline in records.left_to_the_clock:
        after = next((action for action in logs[game_id] if action["number"] > version), None)
        if after is None or after["by"] != "TIMEOUT":
            yield f"The deadline at version {version} of game {game_id} never fired"
        elif datetime.fromisoformat(after["created_at"]) < datetime.fromisoformat(deadline):
            yield f"The deadline at version {version} of game {game_id} fired early"


def _of_inboxes(url: str, logs: dict[str, list[dict[str, Any]]]) -> Iterator[str]:
    """Yield a complaint for each inbox entry that is missing or surplus, going by the games' logs.

    A deadline that fired twice would show here too, as a second TURN_MISSED.
    """
    seated = "SELECT game_id::text, number FROM games_seat WHERE player_id IS NOT NULL"
    inbox = """SELECT n.game_id::text, s.number, kind FROM notifications_notification n
        JOIN games_seat s USING (game_id, player_id) WHERE kind = ANY(%s)"""
    held = Counter(rig.query(url, inbox, audit.KINDS))
    due = Counter(
        (game_id, seat, kind) for game_id, seat in rig.query(url, seated) for kind in audit.told(logs[game_id], seat)
    )
    played_out = {game_id for (game_id,) in rig.query(url, "SELECT id::text FROM games_game WHERE bots_finish")}
    for key in (key for key in due if key[0] in played_out and key[2] == "YOUR_TURN"):
        due[key] = min(due[key], held[key])  # Nobody is told of a turn that a bot plays at the end of a round.
    yield from (f"Seat {seat} of game {game} lacks a {kind}" for game, seat, kind in due - held)
    yield from (f"Seat {seat} of game {game} has a {kind} too many" for game, seat, kind in held - due)
