"""Exporting everything that is stored about an account and its children, as a stream of JSON."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from pydantic_core import to_json, to_jsonable_python

from games.history import records
from games.lists import children
from games.models import UNFINISHED, Seat
from games.selectors import log, tables, views
from games.selectors.tables import Table
from ohno_service.base import ids, throttle
from ohno_service.flows import links
from players import contact
from players.accounts.models import Account, Player
from players.accounts.selectors.actors import Actor
from players.families import guardians
from players.families import selectors as family_selectors
from players.groups import selectors as group_selectors
from players.notifications.models import Attempt, Delivery

EXPORTS = throttle.Limit("exports", most=20, seconds=3600)
GAMES_AT_ONCE = 25
_ROWS_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    read: Callable[[QuerySet[Any]], Iterable[Any]]


def columns(name: str, *fields: str, only: Q | None = None) -> Section:
    """Return a section that exports the named columns.

    They are listed so that a new one is never exported by accident.
    """

    def read(rows: QuerySet[Any]) -> Iterator[Any]:
        rows, after = rows.filter(only or Q()), Q()
        while batch := list(rows.filter(after).order_by("pk").values_list("pk", *fields)[:_ROWS_AT_ONCE]):
            yield from (dict(zip(fields, row[1:], strict=True)) for row in batch)
            if len(batch) < _ROWS_AT_ONCE:
                return
            after = Q(pk__gt=batch[-1][0])

    return Section(name, read)


def _notifications(rows: QuerySet[Any]) -> Iterator[Any]:
    entries, after = rows.order_by("created_at", "id").values("id", "kind", "game_id", "created_at", "read"), Q()
    while batch := list(entries.filter(after)[:_ROWS_AT_ONCE]):
        found = {row["id"]: {**row, "deliveries": []} for row in batch}
        sent = list(
            Delivery.objects.filter(notification__in=found).values(
                "id", "notification_id", "channel", "device_id", "status"
            )
        )
        attempts: dict[UUID, list[Any]] = {}
        for each in Attempt.objects.filter(delivery__in=[row["id"] for row in sent]):
            attempts.setdefault(each.delivery_id, []).append({"at": each.at, "outcome": each.outcome})
        for row in sent:
            found[row["notification_id"]]["deliveries"].append({**row, "attempts": attempts.get(row["id"], [])})
        yield from found.values()
        at, last = batch[-1]["created_at"], batch[-1]["id"]
        after = Q(created_at__gte=at) & ~Q(created_at=at, id__lte=last)


def _friendships_offered(rows: QuerySet[Any]) -> list[Any]:
    """Return the friend requests that a player has received, except a child's that no parent has approved yet."""
    return list(rows.filter(requester_approved=True).values("requester_id", "accepted", "created_at"))


def _groups(rows: QuerySet[Any]) -> Iterator[Any]:
    for row in rows.select_related("group", "player").order_by("pk"):
        name = group_selectors.visible_name(row.group, contact.blocked_by(row.player_id), row.player.language)
        yield {"group_id": row.group_id, "group__name": name} | {
            each: getattr(row, each) for each in ("role", "joined", "created_at")
        }


def _games(seats: QuerySet[Seat], *, live_hands: bool = True) -> Iterator[Any]:
    mine = list(seats.order_by("game__created_at").values_list("game_id", "player_id"))
    # Any guardian may be reading a child's export.
    owner = mine[0][1] if mine else None
    hidden = guardians.other_households(owner, *(each.id for each in guardians.of(owner))) if owner else set()
    for start in range(0, len(mine), GAMES_AT_ONCE):
        players = dict(mine[start : start + GAMES_AT_ONCE])
        some = tables.load_undamaged(list(players))
        yield from ({"id": each, "damaged": True} for each in players.keys() - {table.game.id for table in some})
        for table, actions in zip(some, records.logs_of(some), strict=True):
            if (player_id := players[table.game.id]) in table.people:
                table.hidden_names |= {(player_id, each) for each in hidden}
                game, reader = _game(table, table.people[player_id], live_hands)
                yield {**to_jsonable_python(game), "actions": [log.view(each, reader) for each in actions]}


def _game(table: Table, player: Player, live_hands: bool) -> tuple[object, int | None]:
    """Return a game's view, and the seat whose secrets may be shown. A parent never sees a child's live hand."""
    if (player.is_child or not live_hands) and table.game.status in UNFINISHED:
        return children.of_table(table, player.id, views.seats(table, player.id)), None
    game = views.of_table(table, player.id, now=table.game.updated_at)
    return game, game.my_seat


# The section for each column that points at a player. A string in its place says why the rows are not exported.
SECTIONS: dict[str, Section | str] = {
    "players.Device.player": columns(
        "devices",
        *("name", "platform"),
        *("id", "app_version", "created_at", "last_seen_at", "push_address__channel", "push_address__registered_at"),
    ),
    "players.Consent.child": columns(
        "consents", "kind", "device_id", "given_at", "withdrawn_at", "given_by_id", "withdrawn_by_id"
    ),
    "players.Membership.player": Section("groups", _groups),
    "seasons.Entry.player": columns("seasons", "season_id", "playing", "stars", "score", "games", "wins"),
    "seasons.Sticker.player": columns("stickers", "kind", "game_id", "earned_at"),
    "players.Guardian.child": columns("further_guardians", "adult_id", "created_at", only=guardians.FURTHER),
    "players.Guardian.adult": columns("guardianships", "child_id", "created_at", only=guardians.FURTHER),
    "players.GuardianCode.child": "It is in the export of the guardian who made it.",
    "players.GuardianCode.made_by": columns("guardian_codes", "child_id", "expires_at"),
    "players.Answer.child": "It is in the export of the guardian who gave it.",
    "players.Answer.guardian": columns("answers_about_children", "child_id", "kind", "device_id", "agreed", "at"),
    "players.Pairing.child": columns("pairing_codes", "allow_pushes", "expires_at"),
    "players.EmailCode.asked_by": columns("email_codes", "email", "purpose", "language", "expires_at"),
    "players.AddressMove.player": columns("address_moves", "new_email", "created_at", "ready_at", "ended_at", "end"),
    "players.Identity.account": columns("identities", "provider", "subject", "created_at"),
    "players.ReviewCode.parent": "It is a credential, and only a demo family has one.",
    "players.AppleGrant.account": columns("apple_grants", "client_id"),
    "players.Player.account": "Each is a profile of the export.",
    "players.Departure.player": "Only a deleted player has one.",
    "players.Departure.heir": "It only marks a merge that is under way.",
    "notifications.Notification.player": Section("notifications", _notifications),
    "notifications.Notification.actor": "It is in another player's inbox.",
    "players.Acquaintance.player": columns("acquaintances", "other_id"),
    "players.Acquaintance.other": "Each has a row the other way.",
    "notifications.Notification.child": "It is in the parent's inbox.",
    "notifications.Feed.player": "It only numbers rows that are exported.",
    "players.Receipt.player": "Encrypted answers of the last day, which we cannot read without the app's keys.",
    "notifications.FeedItem.player": "It only numbers rows that are exported.",
    "notifications.Preference.player": columns("alert_preferences", "kind", "channel", "enabled"),
    "notifications.KeptMessage.player": columns("sandbox_messages", "channel", "title", "body", "created_at"),
    "games.Game.host": "A host has a seat.",
    "games.Seat.player": Section("games", _games),
    "games.Invitation.inviter": columns("invitations_sent", "game_id", "invitee_id", "status", "created_at"),
    "games.Invitation.invitee": columns("invitations_received", "game_id", "inviter_id", "status", "created_at"),
    "games.Reaction.recipient": columns("reactions", "game_id", "seat", "emote", "created_at"),
    "games.Cheer.sender": "It would tell who has muted the game, or seen it.",
    "games.Cheer.recipient": columns("cheers", "game_id", "sender_id", "emote", "created_at"),
    "games.Rating.player": columns("rating", "mu", "sigma", "points", "games", "listed"),
    "players.FriendCode.player": columns("friend_code", "code"),
    "players.Friendship.requester": columns("friendships_asked", "addressee_id", "created_at"),
    "players.Friendship.addressee": Section("friendships_offered", _friendships_offered),
    "players.Block.blocker": columns("blocks", "blocked_id", "made_by_id", "created_at"),
    "players.Block.blocked": "A block is the blocker's secret.",
    "players.Report.reporter": columns("reports", "reported_id", "game_id", "reason", "created_at", "closed_at"),
    "players.Report.reported": "A report is the reporter's secret.",
    "studio.KeyUse.player": columns("server_keys", "key_id"),
    "dashboard.AuditEntry.player": columns("staff_actions", "at", "action", "game_id"),
    **dict.fromkeys(links.OF_A_GUARDIAN, "The row is the child's or the group's."),
    **dict.fromkeys(links.OF_STAFF, "Only staff have these, and staff have no player."),
}


def subject(actor: Actor, child_id: str | UUID | None = None, *, now: datetime) -> Player:
    """Return the player to export, and count the export against the rate limit.

    That is the actor, or with `child_id` one of their children or pupils.
    """
    contact.require_adult(actor)
    if child_id is None:
        player = Player.objects.get(id=actor.player_id)
    else:
        pupils = group_selectors.pupils_of(actor.player_id).filter(id=ids.parse(child_id, "child"))
        player = pupils.first() or family_selectors.own_child(actor, child_id)
    throttle.spend(EXPORTS, str(actor.account_id), now=now)
    return player


def pieces(player: Player, *, now: datetime, live_hands: bool = True) -> Iterator[bytes]:
    """Return the JSON of an export in chunks. An adult's includes their account and their children.

    Without `live_hands`, a running game shows only what an onlooker sees.
    """
    found: dict[str, Any] = {"exported_at": now, "player": _profile(player, live_hands)}
    if player.account_id and not player.is_child:
        children = guardians.children_of(player.id).order_by("created_at")
        found["account"] = Account.objects.values("id", "email", "created_at").filter(id=player.account_id).first()
        found["children"] = (_profile(each, live_hands) for each in children)
    return _json(_Parts(found))


class _Parts(dict[str, Any]):
    """A JSON object that is streamed one value at a time."""


def _profile(player: Player, live_hands: bool) -> _Parts:
    own = {field.attname: getattr(player, field.attname) for field in Player._meta.fields}
    if player.is_child and len(guardians.of(player.id)) > 1:
        own["account_id"] = None  # It is the first guardian's, and another may be reading.
    sections = {link: section for link, section in SECTIONS.items() if isinstance(section, Section)}
    sections["games.Seat.player"] = Section("games", partial(_games, live_hands=live_hands))
    return _Parts(own | {each.name: iter(each.read(links.rows(link, player))) for link, each in sections.items()})


def _json(value: object) -> Iterator[bytes]:
    if isinstance(value, _Parts):
        for number, (name, part) in enumerate(value.items()):
            yield b"%s%s:" % (b"," if number else b"{", to_json(name))
            yield from _json(part)
        yield b"}"
    elif isinstance(value, Iterator):
        yield b"["
        for number, item in enumerate(value):
            yield b"," if number else b""
            yield from _json(item)
        yield b"]"
    else:
        yield to_json(value)
