"""Everything that is new for one player, after a cursor. `players.notifications.feed` gives the changes their order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.utils import timezone

from games.models import Game, Reaction, Seat
from games.selectors import invitations, reactions, tables, views
from games.selectors.invitations import InvitationView
from games.selectors.reactions import ReactionView
from games.selectors.views import GameView
from ohno_service.base import kinds, paging
from ohno_service.base.models import ServiceState
from ohno_service.flows import cursors, discovery, unread
from ohno_service.flows.cursors import Cursor, Moment
from players.notifications import feed, inbox
from players.notifications.feed import Kind
from players.notifications.inbox import NotificationView
from players.notifications.models import Feed, FeedItem, Notification

LOOK_BACK = cursors.LOOK_BACK


@dataclass(frozen=True, slots=True)
class EntriesRead:
    """Entries of my inbox that have been read, on any device, or dealt with."""

    ids: tuple[UUID, ...] | None
    """Null for all that came before this update."""
    unread: int
    """How many are unread now."""


@dataclass(frozen=True, slots=True)
class Notice:
    """The operator's notice, which has changed."""

    text: str | None
    """Show it as text. Null when it has been taken down."""


@dataclass(frozen=True, slots=True)
class Update:
    """One new thing: besides the cursor, one field is set. Skip an update in which you find none."""

    cursor: str
    """Reconnect with this to get exactly what came after."""
    game: GameView | None = None
    """A game of mine that has changed, in its play or its clock, as it stands now."""
    notification: NotificationView | None = None
    """A new entry in my inbox."""
    reaction: ReactionView | None = None
    """A reaction in one of my games."""
    gone_game_id: UUID | None = None
    """A game that has left my lists."""
    invitation: InvitationView | None = None
    """An invitation, to me or from me, that has opened."""
    gone_invitation_id: UUID | None = None
    """An invitation that is no longer open, whether answered, withdrawn or overtaken by the deal."""
    read: EntriesRead | None = None
    """Entries that are no longer unread."""
    notice: Notice | None = None
    """A change of the operator's notice."""
    caught_up: bool = False
    """On a stream: true once, when the backlog has been sent."""


@dataclass(frozen=True, slots=True)
class Updates:
    """One page of updates."""

    items: tuple[Update, ...]
    """In order."""
    next: str | None
    """Send it as `after` for the next page. Null once I have caught up."""
    cursor: str
    """Where to resume, here or on a stream."""


def start(player_id: UUID, *, now: datetime) -> Update:
    """A cursor that is past everything so far."""
    return Update(page(player_id, None, None, now=now).cursor, caught_up=True)


def after(player_id: UUID, cursor: str, *, now: datetime) -> list[Update]:
    """Every page at once."""
    found = page(player_id, cursor, paging.MAX_LIMIT, now=now)
    items = list(found.items)
    while found.next:
        found = page(player_id, found.next, paging.MAX_LIMIT, now=now)
        items += found.items
    return items


def page(player_id: UUID, cursor: str | None, limit: int | None, *, now: datetime) -> Updates:
    limit, own, notice = paging.check_limit(limit), feed.of(player_id, now=now), current_notice()
    place = _read(cursor, own, now) if cursor else None
    if cursor and place and place.moment and place.moment.at - LOOK_BACK < own.since:
        own = _reach_back(own, place.moment.at - LOOK_BACK, now)
        if place.moment.at - LOOK_BACK < own.since:
            return Updates((), cursor, cursor)
    unread.tidy(player_id, now=now)
    own, more = feed.number_some(own, discovery.oldest, now=now)
    last = own.last
    # What has no number yet will get a higher one, so a new cursor then needs the time too, to pass over it.
    end = cursors.write(Cursor(last, cursors.check_of(notice), Moment(now) if more else None), player_id, now=now)
    if place is None:
        return Updates((), None, end)

    found = []
    if place.notice != cursors.check_of(notice):
        place = replace(place, notice=cursors.check_of(notice))
        found.append(Update(cursors.write(place, player_id, now=now), notice=Notice(notice or None)))
    waiting = FeedItem.objects.filter(player_id=player_id, number__gt=place.number, number__lte=last).order_by("number")
    room = limit - len(found)
    items = list(waiting[: room + 1]) if place.number < last else []
    for item, shown in zip(items, _show(player_id, items[:room], now), strict=False):
        place = replace(place, number=item.number or 0)
        if shown and not (place.moment and place.moment.has_sent(item.row_id, item.version, item.at)):
            found.append(Update(cursors.write(place, player_id, now=now), **shown))
    following = cursors.write(place, player_id, now=now) if len(items) > room or more else None
    return Updates(tuple(found), following, following or end)


def check_cursor(cursor: str, player_id: UUID | None = None, *, now: datetime | None = None) -> None:
    """Without a player, only its form is checked."""
    now = now or timezone.now()
    if player_id:
        _read(cursor, feed.of(player_id, now=now), now)
    else:
        cursors.read(cursor, None, oldest=now - feed.KEPT)


def current_notice() -> str:
    return ServiceState.objects.values_list("maintenance_notice", flat=True).first() or ""


def changed_games(game_ids: Sequence[UUID], since: datetime) -> set[UUID]:
    return set(Game.objects.filter(id__in=game_ids, updated_at__gt=since).values_list("id", flat=True))


def changed_players(player_ids: Sequence[UUID], since: datetime) -> set[UUID]:
    seats = Seat.objects.filter(player_id__in=player_ids, game__updated_at__gt=since)
    told = Notification.objects.filter(player_id__in=player_ids, created_at__gt=since)
    noted = FeedItem.objects.filter(player_id__in=player_ids, at__gt=since)
    heard = Reaction.objects.filter(recipient_id__in=player_ids, created_at__gt=since).values_list("recipient_id")
    return {row[0] for row in heard.union(*(each.values_list("player_id") for each in (seats, told, noted)))}


def _read(text: str, own: Feed, now: datetime) -> Cursor:
    cursor = cursors.read(text, own.player_id, oldest=now - feed.KEPT)
    if cursor.number > own.last or (cursor.moment and not paging.EPOCH < cursor.moment.at <= now + LOOK_BACK):
        raise cursors.refusal("is ahead of this server, which may have been restored from a backup")
    return cursor


def _reach_back(own: Feed, since: datetime, now: datetime) -> Feed:
    """One step of the way, for a cursor of 1.0.0."""
    newest = discovery.newest(own.player_id, since, own.since)
    step = newest[feed.AT_ONCE].at - timedelta(microseconds=1) if len(newest) > feed.AT_ONCE else since
    return feed.reach_back(own, step, partial(discovery.between, until=own.since), now=now)


def _show(player_id: UUID, items: Sequence[FeedItem], now: datetime) -> list[dict[str, Any] | None]:
    """The fields of each item's update, in a fixed number of queries. None for a row that has since been removed."""
    ids = defaultdict(list)
    for item in items:
        ids[kinds.read(Kind, item.kind, None)].append(item.row_id)
    shown: dict[UUID, dict[str, Any]] = {
        **{row_id: {"gone_game_id": row_id} for row_id in ids[Kind.GAME]},
        **{row_id: {"gone_invitation_id": row_id} for row_id in ids[Kind.INVITATION]},
    }
    for table in tables.load_many(ids[Kind.GAME]):
        if table.find_seat(player_id):
            shown[table.game.id] = {"game": views.of_table(table, player_id, now=now)}
    if wanted := ids[Kind.NOTIFICATION]:
        entries = inbox.whole(inbox.readable().filter(id__in=wanted, player_id=player_id))
        shown |= {each.id: {"notification": each} for each in inbox.views_of(list(entries))}
    if wanted := ids[Kind.REACTION]:
        shown |= {row.id: {"reaction": reactions.view(row)} for row in reactions.readable().filter(id__in=wanted)}
    if wanted := ids[Kind.INVITATION]:
        shown |= {each.id: {"invitation": each} for each in invitations.open_among(wanted, player_id, now=now)}
    if ids[Kind.READ]:
        count = inbox.unread(player_id).count()
        for item in (each for each in items if each.kind == Kind.READ):
            read_ids = None if item.read_ids is None else tuple(map(UUID, item.read_ids))
            shown[item.row_id] = {"read": EntriesRead(read_ids, count)}
    return [shown.get(item.row_id) for item in items]
