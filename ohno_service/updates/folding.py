"""Folding a stretch of a player's feed into whole objects, and the ids to drop."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from games.lobby import selectors as lobby_selectors
from games.selectors.views import GameView
from ohno_service.updates import windows
from ohno_service.updates.change_records import Kind
from ohno_service.updates.kinds import KINDS
from ohno_service.updates.models import FeedItem
from ohno_service.updates.windows import Shift, Window
from players.accounts.selectors.actors import Actor


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """One list of a copy."""

    kinds: tuple[Kind, ...]
    """The kinds of feed item that name its rows. The first says how to load them."""
    window: Window | None = None
    time: str = "created_at"
    """The field that the window sorts by. A row in which it is null is held whatever its age."""


GAMES = Part((Kind.GAME,), windows.ENDED_GAMES, "ended_at")
INVITATIONS = Part((Kind.INVITATION,))
ENTRIES = Part((Kind.NOTIFICATION, Kind.REVISED_ENTRY), windows.ENTRIES)
REACTIONS = Part((Kind.REACTION, Kind.GONE_REACTION), windows.REACTIONS)
CHEERS = Part((Kind.CHEER,), windows.CHEERS)
PARTS = (GAMES, INVITATIONS, ENTRIES, REACTIONS, CHEERS)


@dataclass(slots=True)
class Fold:
    """What to send to one app, as it is gathered."""

    actor: Actor
    now: datetime
    floors: dict[Window, datetime | None]
    open_id: UUID | None
    needs_open_game: bool
    """Whether the open game is to be loaded even if it has not changed. It then comes with the first other games."""
    open_game: GameView | None = None
    rows: dict[Part, dict[UUID, Any]] = field(default_factory=lambda: {part: {} for part in PARTS})
    removed: set[UUID] = field(default_factory=set)

    def add_everything(self, unfinished: Collection[UUID]) -> None:
        invitations = lobby_selectors.invitations_of(self.actor, now=self.now).values_list("id", flat=True)
        unlimited = {GAMES: unfinished, INVITATIONS: list(invitations)}
        for part in PARTS:
            self.rows[part] = self.load(part, unlimited.get(part, ()))
            if part.window:
                self._apply(part, part.window, part.window.fill(self.actor.player_id))

    def add_changes(self, items: Sequence[FeedItem], games: Collection[UUID]) -> None:
        """Add the rows that these items name, and these games."""
        named = ids_by_kind(items)
        named[Kind.GAME] |= set(games)
        readings = [item.read_ids for item in items if item.kind == Kind.READ]
        named[Kind.REVISED_ENTRY] |= {UUID(each) for ids in readings for each in ids or ()}
        if None in readings:
            named[Kind.REVISED_ENTRY].update(windows.ENTRIES.fill(self.actor.player_id).whole or ())
        for part in PARTS:
            changed = {row_id for kind in part.kinds for row_id in named[kind]}
            rows = self.rows[part] = self.load(part, changed)
            self.removed |= (lost := changed - rows.keys())
            if part.window and (lost or any(getattr(row, part.time) for row in rows.values())):
                floor = self.floors[part.window]
                self._apply(part, part.window, part.window.shift(self.actor.player_id, floor, has_lost_rows=bool(lost)))

    def load(self, part: Part, row_ids: Collection[UUID]) -> dict[UUID, Any]:
        """Load those of these rows that belong in the reader's copy."""
        wanted = set(row_ids)
        if part is GAMES and self.open_id and self.needs_open_game:
            wanted, self.needs_open_game = wanted | {self.open_id}, False
        found = KINDS[part.kinds[0]].load(self.actor, list(wanted), self.now) if wanted else {}
        if part is GAMES and self.open_id and self.open_id in found:
            self.open_game = found[self.open_id]
        return {key: found[key] for key in row_ids if key in found and (part is not REACTIONS or not found[key].seen)}

    def _apply(self, part: Part, window: Window, shift: Shift) -> None:
        rows = self.rows[part]
        rows |= self.load(part, [each for each in shift.whole or () if each not in rows])
        past = {key for key, row in rows.items() if (at := getattr(row, part.time)) and not shift.holds(key, at)}
        self.rows[part] = {key: row for key, row in rows.items() if key not in past}
        self.removed |= {*past, *shift.fallen}
        self.floors[window] = shift.floor


def ids_by_kind(items: Iterable[FeedItem]) -> defaultdict[str, set[UUID]]:
    named = defaultdict[str, set[UUID]](set)
    for item in items:
        named[item.kind].add(item.row_id)
    return named
