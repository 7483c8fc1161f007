"""A player with a long history: a few real games, copied in SQL."""

from dataclasses import dataclass
from random import Random

from benchmarks import load, rig
from benchmarks.load import Client, Script

OPEN, FINISHED, FRIENDS, ENTRIES = 200, 3000, 300, 50_000
_REAL = 10
_OF_A_GAME = {
    "games_game": "id",
    **dict.fromkeys(("games_seat", "games_hand", "games_deck", "games_action"), "game_id"),
}


@dataclass(frozen=True)
class Veteran:
    token: str
    partner: str
    running: Script
    finished: Script
    friend_ids: list[str]


async def make(client: Client, database: str) -> Veteran:
    """Create the veteran. Every open game is at least 20 moves in, and it is the veteran's turn in each."""
    random, pair = Random(1), (await client.guest(), await client.guest())
    games = [await client.deal(random, pair) for _ in range(2 * _REAL)]
    await load.each(games[:_REAL], client.play)
    for script in games[_REAL:]:
        for index in range(next(n for n, (seat, _) in enumerate(script.moves) if n >= 20 and seat == 0)):
            await client.move(script, index)
    for status, total in (("FINISHED", FINISHED), ("ACTIVE", OPEN)):
        chosen = [row[0] for row in rig.query(database, "SELECT id FROM games_game WHERE status = %s", status)]
        for table, column in _OF_A_GAME.items():
            _copy(database, table, f"{column} = ANY(%s)", chosen, total // _REAL - 1)

    code = (await client.send("GET", "/api/v1/me/friend-code", pair[0]))["code"]

    async def befriend(_: int) -> str:
        friend = await client.send("POST", "/api/v1/guests", body={"display_name": "Friend"})
        await client.send("POST", "/api/v1/friends", friend["token"], {"friend_code": code})
        await client.send("POST", "/api/v1/friends", pair[0], {"player_id": friend["player"]["id"]})
        return str(friend["player"]["id"])

    friend_ids = await load.each(range(FRIENDS), befriend, clients=2)
    me, entries = (await client.send("GET", "/api/v1/me", pair[0]))["id"], "notifications_notification"
    rig.query(database, f"UPDATE {entries} SET dispatch_at = NULL")
    ((real,),) = rig.query(database, f"SELECT count(*) FROM {entries} WHERE player_id = %s AND game_id IS NOT NULL", me)
    _copy(database, entries, "player_id = %s AND game_id IS NOT NULL", me, ENTRIES // real)
    rig.query(database, "VACUUM ANALYZE")
    return Veteran(*pair, games[-1], games[0], friend_ids)


def _copy(database: str, table: str, where: str, value: object, copies: int) -> None:
    """Insert copies of the matching rows, with new ids but the same players, and times spread over three months."""

    def copied(name: str) -> str:
        if name in ("id", "game_id", "seat_id"):
            return f"md5({name}::text || copy)::uuid"
        if name in ("created_at", "dealt_at", "ended_at", "updated_at"):
            return f"{name} - copy * interval '89 days' / {copies}"
        return "NULL" if name in ("invite_code", "create_key") else f'"{name}"'

    described = "SELECT column_name FROM information_schema.columns WHERE table_name = %s ORDER BY ordinal_position"
    columns = ", ".join(copied(name) for (name,) in rig.query(database, described, table))
    rows = f"SELECT {columns} FROM {table}, generate_series(1, {copies}) AS copy WHERE {where}"
    rig.query(database, f"INSERT INTO {table} {rows}", value)
