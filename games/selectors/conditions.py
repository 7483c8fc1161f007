"""The SQL for each `While` condition of a notification, so that one statement can check a whole inbox.

In the SQL, `n` is the entry, `g` is its game, and `s` and `h` are the reader's seat and hand in that game. All but `n`
may be missing.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from uuid import UUID

from ohno_service.base.db import sql
from players.notifications import unread
from players.notifications.about import Entry, While
from players.notifications.kinds import NotificationKind

_NEWEST = 1000
_RUNNING = "g.status = 'ACTIVE'"
_PLAYING = f"{_RUNNING} AND s.status = 'PLAYING'"
_UNSEEN = "COALESCE(h.seen_version, 0) < COALESCE(n.version, g.version)"
_INVITATION = "SELECT 1 FROM games_invitation v WHERE v.game_id = n.game_id"

# Conditions on the reader's seat. If they have none, as while a merge is handing it over, the entry stays unread.
_OF_A_SEAT = {
    While.MY_MOVE: f"{_PLAYING} AND g.moves = n.turn AND g.caller = s.number",
    While.NOBODY_HAS_MOVED: f"{_RUNNING} AND g.moves = n.turn",
    While.PLAY_HAS_NOT_REACHED_ME: f"{_PLAYING} AND (g.moves = n.turn OR g.turns <= s.number)",
    While.PLAYING: _PLAYING,
    While.TURNS_ARE_MISSED: f"{_PLAYING} AND s.missed_turns > 0",
    While.AWAY: f"{_RUNNING} AND s.status = 'AWAY'",
    While.UNSEEN: _UNSEEN,
    While.UNSEEN_AND_RUNNING: f"{_RUNNING} AND {_UNSEEN}",
}
_OTHERS = {
    While.ALWAYS: "TRUE",
    While.INVITED: f"""g.status = 'WAITING'
        AND EXISTS ({_INVITATION} AND v.invitee_id = n.player_id AND v.status = 'OPEN')""",
    # Once the game is dealt, the first move or the reader's first look ends it.
    While.DECLINE_IS_NEWS: f"""s.id IS NOT NULL AND NOT (g.cancel_reason = 'HOST_LEFT' AND g.host_id = n.player_id)
        AND (h.seat_id IS NULL OR {_RUNNING} AND g.moves = 0 AND h.private_changes = 0)
        AND EXISTS ({_INVITATION} AND v.invitee_id = n.actor_id AND v.status = 'DECLINED')""",
    While.UNSEATED: "s.id IS NULL",
    While.ASKING: """EXISTS (SELECT 1 FROM players_membership b
        WHERE b.player_id = n.actor_id AND b.group_id = n.group_id AND NOT b.joined)""",
    While.CHILD_SITS_WITH_ACTOR: f"""{_RUNNING}
        AND NOT EXISTS (SELECT 1 FROM games_seat c WHERE c.game_id = g.id AND c.player_id IN (n.child_id, n.actor_id)
            AND c.status = 'RESIGNED')
        AND EXISTS (SELECT 1 FROM players_block x WHERE x.blocker_id = n.child_id AND x.blocked_id = n.actor_id)""",
    While.CHILD_IS_WAITED_FOR: f"""NOT n.read AND CASE WHEN n.invitation_id IS NOT NULL
        THEN g.status = 'WAITING' AND EXISTS ({_INVITATION} AND v.invitee_id = n.child_id AND v.status = 'OPEN')
        ELSE {_RUNNING} AND EXISTS (SELECT 1 FROM games_seat c WHERE c.game_id = g.id AND c.player_id = n.child_id
            AND (c.status = 'AWAY' OR c.status = 'PLAYING' AND (c.missed_turns > 0 OR g.caller = c.number))
            AND NOT EXISTS (SELECT 1 FROM games_action a
                WHERE a.game_id = g.id AND a.number > n.version AND a.seat = c.number AND a."by" = 'PLAYER')) END""",
    # Entries that release 1.0.0 stored name no actor, so they match any request.
    While.ANSWER_IS_AWAITED: """EXISTS (SELECT 1 FROM players_friendship f
            WHERE f.addressee_id = COALESCE(n.child_id, n.player_id)
            AND f.requester_id = COALESCE(n.actor_id, f.requester_id) AND f.requester_approved
            AND CASE WHEN n.child_id IS NULL THEN NOT f.accepted ELSE NOT f.addressee_approved END
            OR f.requester_id = n.child_id AND f.addressee_id = n.actor_id AND NOT f.requester_approved)""",
    While.FRIEND_IS_NEW: """EXISTS (SELECT 1 FROM players_friendship f
            WHERE f.requester_id = n.player_id AND f.addressee_id = COALESCE(n.actor_id, f.addressee_id)
            AND f.accepted AND f.requester_approved AND f.addressee_approved)
        AND NOT EXISTS (SELECT 1 FROM games_seat mine JOIN games_game t ON t.id = mine.game_id
            JOIN games_seat theirs ON theirs.game_id = t.id AND theirs.player_id = n.actor_id
            WHERE mine.player_id = n.player_id AND COALESCE(t.ended_at, t.dealt_at, t.created_at) >= n.created_at)""",
}
_JOINS = """LEFT JOIN games_game g ON g.id = n.game_id
    LEFT JOIN games_seat s ON s.player_id = n.player_id AND s.game_id = n.game_id
    LEFT JOIN games_hand h ON h.seat_id = s.id"""


def _holds(which: Callable[[Entry], While], *, with_no_seat: str) -> str:
    """Return SQL that is true while an entry's condition holds.

    `which` picks the condition from the entry's kind. `with_no_seat` is the SQL value to use when the condition is
    about the reader's seat and they have none.
    """
    kinds = defaultdict(list)
    for kind in NotificationKind:
        kinds[which(kind.about)].append(kind)
    meaning = {key: f"CASE WHEN s.id IS NULL THEN {with_no_seat} ELSE {text} END" for key, text in _OF_A_SEAT.items()}
    meaning |= _OTHERS
    cases = " ".join(f"WHEN n.kind IN ({sql.words(names)}) THEN {meaning[each]}" for each, names in kinds.items())
    return f"COALESCE(CASE {cases} ELSE TRUE END, FALSE)"


_IS_CURRENT = _holds(lambda about: about.sent_while, with_no_seat="FALSE")
_WAITS = _holds(lambda about: about.unread_while, with_no_seat="TRUE")


def dealt_with_in_sql(player: str) -> str:
    """Return a SELECT of the ids of a player's newest unread entries that have been dealt with.

    `player` is SQL for the player's id.
    """
    columns = """n.id, n.player_id, n.kind, n.game_id, n.group_id, n.actor_id, n.child_id, n.invitation_id,
        n.version, n.turn, n.read, n.created_at"""
    newest = f"SELECT {columns} FROM {unread.source(player)} ORDER BY n.created_at DESC LIMIT {_NEWEST}"
    return f"SELECT n.id FROM ({newest}) n {_JOINS} WHERE NOT {_WAITS}"


_DEALT_WITH = dealt_with_in_sql("%s")


def dealt_with_ids(player_id: UUID) -> list[UUID]:
    return [sql.read_id(row[0]) for row in sql.run(sql.database(), _DEALT_WITH, [player_id.hex] * 2)]


def current_among(entry_ids: Sequence[UUID]) -> list[UUID]:
    """Return those of these entries whose alert is still worth sending."""
    return _among(entry_ids, _IS_CURRENT)


def dealt_with_among(entry_ids: Sequence[UUID]) -> list[UUID]:
    return _among(entry_ids, f"NOT {_WAITS}")


def _among(entry_ids: Sequence[UUID], condition: str) -> list[UUID]:
    statement = f"""SELECT n.id FROM notifications_notification n {_JOINS}
        WHERE n.id IN ({sql.marks(len(entry_ids))}) AND {condition}"""
    rows = sql.run(sql.database(), statement, [each.hex for each in entry_ids]) if entry_ids else []
    return [sql.read_id(row[0]) for row in rows]
