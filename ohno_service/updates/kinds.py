"""The kinds of update. Each has one entry, which says how it is found and how it is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from games.lists import home
from games.lobby import selectors as lobby_selectors
from games.models import Reaction
from games.reactions import selectors as reaction_selectors
from games.selectors import tables, views
from games.watching import cheers
from ohno_service.seasons import stickers
from ohno_service.updates.change_records import Kind
from ohno_service.updates.models import FeedItem
from players.accounts.selectors import profiles
from players.accounts.selectors.actors import Actor
from players.notifications import inbox, unread


@dataclass(frozen=True, slots=True)
class EntriesRead:
    """Entries of my inbox that have been read, on any device, or dealt with."""

    ids: tuple[UUID, ...] | None
    """Null for all that came before this update."""
    unread: int
    """How many are unread now."""


@dataclass(frozen=True, slots=True)
class Rows:
    """The SQL fragments that find changed rows of one kind directly, so that their writers need no change record."""

    tables: str
    player: str
    id: str
    at: str
    revision: str = "CAST(NULL AS integer)"
    """The revision that the item is to hold."""
    current: str = "TRUE"
    """Whether the item `i` lists the row as it now stands."""


@dataclass(frozen=True, slots=True)
class UpdateKind:
    field: str | None
    """The field of `Update` that shows this kind. None if it has only a `gone` field, or only wakes a stream."""
    load: Callable[[Actor, Sequence[UUID], datetime], Mapping[UUID, Any]] = lambda actor, row_ids, now: {}
    """Returns that field's value for each row that the player can still see, in a fixed number of queries."""
    gone: str | None = None
    """The field that takes the id of a row that the player can no longer see. With None, such a row gives no update."""
    rows: Rows | None = None


def _games(actor: Actor, row_ids: Sequence[UUID], now: datetime) -> Mapping[UUID, Any]:
    player_id, found = actor.player_id, tables.load_undamaged(row_ids)
    return {table.game.id: views.of_table(table, player_id, now=now) for table in found if table.find_seat(player_id)}


def _entries(actor: Actor, row_ids: Sequence[UUID], now: datetime) -> Mapping[UUID, Any]:
    return inbox.views_by_id(actor, row_ids)


def _reactions(actor: Actor, row_ids: Sequence[UUID], now: datetime) -> Mapping[UUID, Any]:
    return {row.id: reaction_selectors.view(row) for row in Reaction.objects.filter(id__in=row_ids)}


def _invitations(actor: Actor, row_ids: Sequence[UUID], now: datetime) -> Mapping[UUID, Any]:
    return {each.id: each for each in lobby_selectors.open_among(row_ids, actor, now=now)}


def _themselves(actor: Actor, row_ids: Sequence[UUID], now: datetime) -> Mapping[UUID, Any]:
    return {each: each for each in row_ids}


KINDS = {
    Kind.GAME: UpdateKind(
        "game",
        _games,
        gone="gone_game_id",
        rows=Rows(
            "games_seat s JOIN games_game g ON g.id = s.game_id LEFT JOIN games_hand h ON h.seat_id = s.id",
            player="s.player_id",
            id="g.id",
            at="g.updated_at",
            revision=home.REVISION,
            current=f"i.revision >= {home.REVISION}",
        ),
    ),
    Kind.NOTIFICATION: UpdateKind(
        "notification", _entries, rows=Rows("notifications_notification n", "n.player_id", "n.id", "n.created_at")
    ),
    Kind.REVISED_ENTRY: UpdateKind("revised_notification", _entries, gone="gone_notification_id"),
    Kind.READ: UpdateKind("read"),
    Kind.MAYBE_DEALT_WITH: UpdateKind(None),
    Kind.REACTION: UpdateKind(
        "reaction", _reactions, rows=Rows("games_reaction r", "r.recipient_id", "r.id", "r.created_at")
    ),
    Kind.GONE_REACTION: UpdateKind(None, gone="gone_reaction_id"),
    Kind.CHEER: UpdateKind(
        "cheer",
        lambda actor, row_ids, now: {c.id: c for c in cheers.waiting(actor, row_ids)},
        gone="gone_cheer_id",
        rows=Rows("games_cheer c", "c.recipient_id", "c.cheer_id", "c.created_at"),
    ),
    Kind.INVITATION: UpdateKind("invitation", _invitations, gone="gone_invitation_id"),
    Kind.GROUP: UpdateKind("group_id", _themselves),
    Kind.FRIENDS: UpdateKind("friends_of_id", _themselves),
    Kind.CHILD: UpdateKind("child_id", _themselves),
    Kind.WATCHABLE: UpdateKind("watchable", lambda actor, row_ids, now: dict.fromkeys(row_ids, True)),
    Kind.STICKER: UpdateKind("sticker", lambda actor, row_ids, now: stickers.earned_by(actor.player_id)),
    Kind.ME: UpdateKind("me", lambda actor, row_ids, now: {actor.player_id: profiles.me(actor.player_id, now=now)}),
}


def show(actor: Actor, items: Sequence[FeedItem], now: datetime) -> list[dict[str, Any] | None]:
    """Return the fields of each item's update, or None for an item that gives no update."""
    shown: dict[tuple[str, UUID], dict[str, Any]] = {}
    for kind, entry in KINDS.items():
        if own := [item for item in items if item.kind == kind]:
            if entry.gone:
                shown |= {(kind, item.row_id): {entry.gone: item.row_id} for item in own}
            if entry.field:
                values = _readings(actor, own) if kind == Kind.READ else entry.load(actor, [i.row_id for i in own], now)
                shown |= {(kind, key): {entry.field: each} for key, each in values.items()}
    return [shown.get((item.kind, item.row_id)) for item in items]


def _readings(actor: Actor, items: Sequence[FeedItem]) -> Mapping[UUID, EntriesRead]:
    """Return what READ items say. They name no row, and hold their own facts."""
    count = unread.count(actor.player_id)
    return {
        item.row_id: EntriesRead(None if item.read_ids is None else tuple(map(UUID, item.read_ids)), count)
        for item in items
    }
