"""Reading everything that is new for one player after a cursor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.lobby.selectors import InvitationView
from games.models import Game
from games.reactions.selectors import ReactionView
from games.selectors.views import GameView
from games.watching.cheers import CheerView
from ohno_service.base import paging
from ohno_service.base.db import sql
from ohno_service.base.jobs import wake
from ohno_service.base.models import ServiceState
from ohno_service.seasons.stickers import StickerView
from ohno_service.updates import change_records, cursors, discovery, kinds, numbering
from ohno_service.updates.cursors import Cursor
from ohno_service.updates.kinds import EntriesRead
from ohno_service.updates.models import Feed, FeedItem
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import Me
from players.notifications import unread
from players.notifications.inbox import NotificationView

_ITEM = sql.Columns(FeedItem, "i")
_WAITING = f"""SELECT {_ITEM.sql} FROM notifications_feeditem i
    WHERE i.player_id = %s AND i.number > %s AND i.number <= %s AND i.kind <> '{numbering.MARKER}'
    ORDER BY i.number LIMIT %s"""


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
    """A game of mine whose `revision` has risen, as it stands now."""
    notification: NotificationView | None = None
    """A new entry in my inbox."""
    reaction: ReactionView | None = None
    """A reaction in one of my games."""
    gone_game_id: UUID | None = None
    """A game that has left my lists."""
    invitation: InvitationView | None = None
    """An invitation, to me or from me, that has opened or changed."""
    gone_invitation_id: UUID | None = None
    """An invitation that is no longer open, whether answered, withdrawn or overtaken by the deal."""
    read: EntriesRead | None = None
    """Entries that are no longer unread."""
    notice: Notice | None = None
    """A change of the operator's notice."""
    caught_up: bool = False
    """On a stream: true once, when the backlog has been sent."""
    revised_notification: NotificationView | None = None
    """An entry that reads differently now, as when a name or my language has changed. It is not new."""
    gone_notification_id: UUID | None = None
    """An entry that has left my inbox."""
    gone_reaction_id: UUID | None = None
    """A reaction that no longer waits on Home: it has been seen on some device, or its sender blocked."""
    cheer: CheerView | None = None
    """A watcher's cheer in one of my games. It comes again, with the same id, if the watcher's name changes."""
    gone_cheer_id: UUID | None = None
    """A cheer that no longer waits on Home: it has been seen on some device, or its sender may not reach me."""
    group_id: UUID | None = None
    """A group whose name, members, season or round has changed. Read again what you show of it: it may be gone."""
    sticker: StickerView | None = None
    """A sticker that I have just earned."""
    me: Me | None = None
    """My profile as it stands now, when I, a guardian, staff or the studio's server has changed it."""
    friends_of_id: UUID | None = None
    """I, or a child of mine, have lost a friend or a friend request. Read that player's friends again."""
    child_id: UUID | None = None
    """A child of mine whose devices, consents or contacts have changed. Read again what you show of them."""
    watchable: bool = False
    """True when a game has come into or left the list of those that I may watch, or has ended. Read it again."""


@dataclass(frozen=True, slots=True)
class Updates:
    """One page of updates."""

    items: tuple[Update, ...]
    """In order."""
    next: str | None
    """Send it as `after` for the next page. Null once I have caught up."""
    cursor: str
    """Where to resume, here or on a stream."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """The items of a feed that follow a cursor."""

    items: Sequence[FeedItem]
    end: Cursor
    """Where to go on from."""
    more: bool
    look: discovery.Look


def advance(player_id: UUID, place: Cursor | None, most: int, *, client: str = "", now: datetime) -> Stretch:
    """Number what is new, and return the items after a cursor. When there are none, that takes one statement.

    Without a cursor there are no items, and the end is the present. `client` is as in `wake.topic`.
    """
    look = discovery.look(player_id, now=now)
    own, last_before = look.feed, look.feed.last
    if place:
        _check(place, own, now)
    try:
        numbered, more = _number(own, look, client, now)
    except numbering.Overtaken:
        return advance(player_id, place, most, client=client, now=now)
    if place is None:
        # Changes that are still unnumbered will get higher numbers, so a new cursor also needs the time to skip them.
        return Stretch((), Cursor(own.last, started_at=now if more else None), more, look)
    items = numbered if place.number >= last_before else _waiting(player_id, place.number, own.last, most + 1)
    if len(items) > most:
        return Stretch(items[:most], replace(place, number=items[most - 1].number or 0), True, look)
    return Stretch(items, Cursor(own.last, started_at=place.started_at if more else None), more, look)


def page(actor: Actor, cursor: str | None, limit: int | None, *, now: datetime) -> Updates:
    """Return the updates after a cursor."""
    player_id, limit = actor.player_id, paging.check_limit(limit)
    place = cursors.read(cursor, player_id, oldest=now - numbering.KEPT) if cursor else None
    stretch = advance(player_id, place, limit, now=now)
    notice = stretch.look.notice
    end = cursors.write(replace(stretch.end, notice=cursors.check_of(notice)), player_id, now=now)
    if place is None:
        return Updates((), None, end)

    found = []
    if place.notice != cursors.check_of(notice):
        place = replace(place, notice=cursors.check_of(notice))
        found.append(Update(cursors.write(place, player_id, now=now), notice=Notice(notice or None)))
    items = stretch.items[: limit - len(found)]
    for item, shown in zip(items, kinds.show(actor, items, now), strict=True):
        place = replace(place, number=item.number or 0)
        if shown and not place.is_past(item.at):
            found.append(Update(cursors.write(place, player_id, now=now), **shown))
    following = cursors.write(place, player_id, now=now) if stretch.more or len(items) < len(stretch.items) else None
    return Updates(tuple(found), following, following or end)


def check_cursor(cursor: str, player_id: UUID, *, now: datetime) -> None:
    """Refuse a cursor from which this player cannot resume."""
    _check(cursors.read(cursor, player_id, oldest=now - numbering.KEPT), numbering.of(player_id, now=now), now)


def current_notice() -> str:
    return ServiceState.objects.values_list("maintenance_notice", flat=True).first() or ""


def changed_games(game_ids: Sequence[UUID], since: datetime) -> set[UUID]:
    return set(Game.objects.filter(id__in=game_ids, updated_at__gt=since).values_list("id", flat=True))


def _number(own: Feed, look: discovery.Look, client: str, now: datetime) -> tuple[list[FeedItem], bool]:
    """Mark as read the entries that have been dealt with, and number the new changes.

    Return the numbered items, and whether more are left.
    """
    if not (look.dealt_with or look.news):
        return [], False
    with transaction.atomic():
        marked = unread.mark(own.player_id, look.dealt_with)
        read = [change_records.of_reading(own.player_id, look.dealt_with, now=now)] if marked else []
        numbered, more = numbering.number(own, [*look.news, *read], now=now)
        change_records.insert(each for each in read if each.number is None)  # It is numbered after the backlog.
        wake.after_commit(topics=[wake.topic("player", own.player_id, client)] * len(read))
        return numbered, more


def _waiting(player_id: UUID, after: int, last: int, most: int) -> list[FeedItem]:
    db = sql.database()
    return [_ITEM.read(db, row) for row in sql.run(db, _WAITING, [player_id.hex, after, last, most])]


def _check(cursor: Cursor, own: Feed, now: datetime) -> None:
    is_ahead = cursor.started_at and cursor.started_at > now + cursors.LOOK_BACK
    if is_ahead or not numbering.was_given_out(own, cursor.number):
        raise cursors.Unusable("is from before this server was restored from a backup, or went back in time")
