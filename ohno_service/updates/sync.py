"""`sync`: the one read that keeps an app's copy true."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from functools import cache
from uuid import UUID

from games.history import recaps
from games.history.recaps import Recap
from games.lists import home
from games.lobby.selectors import InvitationView
from games.reactions.selectors import ReactionView
from games.selectors.views import GameView
from games.watching.cheers import CheerView
from ohno_service.base import errors, ids, paging
from ohno_service.base.models import ServiceState
from ohno_service.flows import meta
from ohno_service.flows.meta import Meta
from ohno_service.seasons.stickers import StickerView
from ohno_service.updates import cursors, feed, folding, sync_tokens, windows
from ohno_service.updates.change_records import Kind
from ohno_service.updates.kinds import KINDS
from ohno_service.updates.models import FeedItem
from ohno_service.updates.sync_tokens import Held, stamp
from players.accounts.selectors import accounts, profiles
from players.accounts.selectors.accounts import AccountView
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import Me
from players.notifications.inbox import NotificationView

LONGEST_WAIT_SECONDS = 50
# Far less than the overlap of the streams' poll, which so finds any change whose wake-up was lost.
A_MOMENT = timedelta(seconds=2)


@dataclass(frozen=True, slots=True)
class OpenGame:
    """The game that an app is showing."""

    game: GameView
    """The game, as it stands now."""
    recap: Recap
    """What has happened in it since I last looked."""


@dataclass(frozen=True, slots=True)
class News:
    """Changes to things that are no part of the copy."""

    group_ids: tuple[UUID, ...]
    """Groups whose name, members, season or round has changed. Read again what you show of them: they may be gone."""
    friends_of_ids: tuple[UUID, ...]
    """I, or children of mine, who have lost a friend or a friend request. Read their friends again."""
    stickers: tuple[StickerView, ...]
    """Stickers that I have just earned."""
    account: AccountView | None
    """How I sign in. It comes whenever `me` does, which covers `is_guest`, `is_child` and `is_minor`."""
    child_ids: tuple[UUID, ...]
    """Children of mine whose devices, consents or contacts have changed. Read again what you show of them."""
    watchable: bool
    """Whether a game has come into or left the list of those that I may watch, or has ended. Read it again."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Sync:
    """What has changed. Drop the copy on `reset`, replace objects by id, drop `removed_ids`, and store `token`."""

    token: str
    """Send it as `since` next time."""
    reset: bool = False
    """Whether this reply starts a whole new copy."""
    more: bool = False
    """Whether there is more to fetch at once."""
    games: tuple[GameView, ...] = ()
    """New or changed games. The copy holds my unfinished games, and the 20 that ended last."""
    invitations: tuple[InvitationView, ...] = ()
    """New or changed invitations, to me or from me. The copy holds the open ones."""
    notifications: tuple[NotificationView, ...] = ()
    """New or changed entries of my inbox. The copy holds the newest 100."""
    reactions: tuple[ReactionView, ...] = ()
    """New reactions. The copy holds the newest 50 that I have not seen."""
    cheers: tuple[CheerView, ...] = ()
    """New or changed cheers. The copy holds the newest 50 that I have not seen."""
    removed_ids: tuple[UUID, ...] = ()
    """Objects of any kind to drop. Some may not be in the copy."""
    me: Me | None = None
    """My profile. Null unless it has changed, or the way that I sign in has."""
    meta: Meta | None = None
    """Facts about this server. Null unless they have changed."""
    order: tuple[UUID, ...] | None = None
    """My unfinished games, the most urgent first. Null unless changed. Skip an id that the copy lacks."""
    badge: int
    """How many games are waiting for my move."""
    unread: int
    """How many entries of my inbox are unread, those past the end of the copy too."""
    server_time: datetime
    """Count down to a deadline from this, not from the phone's clock."""
    refresh_at: datetime | None
    """When time alone will next change something, as when a pause starts. A sync that waits ends by itself then."""
    table: OpenGame | None = None
    """The game that `open` names, if it is mine. A sync that waits leaves it out if the last one had it unchanged."""
    news: News | None = None
    """Null when there is none."""


@dataclass(frozen=True, slots=True)
class Asked:
    """An app's request."""

    since: str | None
    open: str | None = None
    waits: bool = False
    client: str = ""
    """The name under which this app waits, if it has one. See `wake.topic`."""


def read(actor: Actor, asked: Asked, *, now: datetime) -> tuple[Sync, bool]:
    """Return what has changed since a token, and whether anything has. When nothing has, that takes one statement."""
    held = sync_tokens.read(asked.since or "", actor, now=now)
    with suppress(windows.TooFarBehind, cursors.Unusable):
        if held:
            return _read(actor, held, asked, now)
    return _read(actor, None, asked, now)


def just_read(actor: Actor, asked: Asked, *, now: datetime) -> tuple[Sync, datetime] | None:
    """If the token was given out a moment ago, return a reply with no news, and the time of that read.

    An app waits straight after each reply. The wake-ups since then show whether that wait needs a read of its own.
    """
    held = sync_tokens.read(asked.since or "", actor, now=now)
    if held and now - A_MOMENT < held.read_at <= now and held.table == _table_stamp(_game_id(asked.open)):
        return _without_news(held, actor, now), held.read_at
    return None


def _read(actor: Actor, held: Held | None, asked: Asked, now: datetime) -> tuple[Sync, bool]:
    stretch = feed.advance(
        actor.player_id, held.cursor if held else None, paging.MAX_LIMIT, client=asked.client, now=now
    )
    before = held or Held(stretch.end, now)
    items = [item for item in stretch.items if not before.cursor.is_past(item.at)]
    is_due = bool(before.refresh_at and before.refresh_at <= now)
    vacation_until = at if (at := stretch.look.vacation_until) and at > now else None
    open_id = _game_id(asked.open)
    after = replace(
        before,
        cursor=stretch.end,
        read_at=now - A_MOMENT if stretch.more else now,  # So that the rest is read, even by a sync that waits.
        me=stamp((stretch.look.player, vacation_until, now.year)),
        meta=stamp((stretch.look.service, _fixed_facts())),
        table=_table_stamp(open_id),
    )

    wants_table = open_id and (not asked.waits or after.table != before.table)
    floors = dict(zip(windows.ALL, before.floors, strict=True))
    fold, order = folding.Fold(actor, now, floors, open_id, needs_open_game=bool(wants_table)), None
    if items or is_due or after.me != before.me:
        listed, unread = home.unfinished_and_unread(actor.player_id)
        order = tuple(each.game.id for each in listed)
        if held:
            fold.add_changes(items, [each.game.id for each in listed if is_due and each.game.pauses])
        else:
            fold.add_everything(order)
        after = replace(
            after,
            order=stamp([each.int for each in order]),
            badge=sum(each.place.group == home.MY_TURN for each in listed),
            unread=unread,
            refresh_at=min(filter(None, (home.next_change_of_pause(listed, now=now), vacation_until)), default=None),
            floors=tuple(fold.floors.values()),
        )
    elif wants_table:
        fold.load(folding.GAMES, ())

    # A child's `family_data` is in their guardians' rows, so only a change record tells of it.
    me_changed = after.me != before.me or any(item.kind == Kind.ME for item in items)
    games, invitations, entries, reactions, cheers = (tuple(fold.rows[part].values()) for part in folding.PARTS)
    reply = replace(
        _without_news(after, actor, now),
        reset=not held,
        more=stretch.more,
        games=games,
        invitations=invitations,
        notifications=entries,
        reactions=reactions,
        cheers=cheers,
        removed_ids=tuple(fold.removed) if held else (),
        me=profiles.me(actor.player_id, now=now) if me_changed else None,
        meta=meta.meta(now=now) if after.meta != before.meta else None,
        order=order if after.order != before.order else None,
        table=OpenGame(fold.open_game, recaps.recap(fold.open_game)) if fold.open_game else None,
        news=_news(actor, items, with_account=me_changed, now=now) if order is not None else None,
    )
    has_objects = (
        me_changed or any(fold.rows.values()) or bool(fold.removed or wants_table or reply.table or reply.news)
    )
    return reply, has_objects or stretch.more or replace(after, cursor=before.cursor, table=before.table) != before


def _without_news(held: Held, actor: Actor, now: datetime) -> Sync:
    token = sync_tokens.write(held, actor)
    return Sync(token=token, badge=held.badge, unread=held.unread, server_time=now, refresh_at=held.refresh_at)


def _table_stamp(game_id: UUID | None) -> int:
    return stamp(game_id.int, 2) if game_id else 0


def _news(actor: Actor, items: Sequence[FeedItem], *, with_account: bool, now: datetime) -> News | None:
    named = folding.ids_by_kind(items)
    earned = KINDS[Kind.STICKER].load(actor, [], now) if named[Kind.STICKER] else {}
    stickers = tuple(earned[each] for each in named[Kind.STICKER] if each in earned)
    account = accounts.account(actor, now=now) if with_account else None
    groups, friends, children = (tuple(named[each]) for each in (Kind.GROUP, Kind.FRIENDS, Kind.CHILD))
    news = News(groups, friends, stickers, account, children, bool(named[Kind.WATCHABLE]))
    return news if any(getattr(news, each.name) for each in fields(News)) else None


def _game_id(text: str | None) -> UUID | None:
    """Read the id in `open`. One that is malformed names no game of the reader's, like any other wrong id."""
    with suppress(errors.Refusal):
        return ids.parse(text, "game") if text else None
    return None


@cache
def _fixed_facts() -> int:
    """Return a stamp of the part of `meta` that comes from the release and its settings."""
    return stamp(meta.of_state(ServiceState(service_id=UUID(int=0)), now=paging.EPOCH))
