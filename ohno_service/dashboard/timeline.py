"""The timelines on the dashboard's pages: a game's actions, a player's notifications, and what staff have done."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from games.engine import events
from games.models import Action, PlayedBy
from games.selectors import log
from games.selectors.log import ActionView
from games.selectors.tables import Table
from ohno_service.dashboard import audit, board, words
from ohno_service.staff.models import AuditEntry, Staff
from players.accounts.models import Player
from players.notifications.delivery import reports
from players.notifications.models import Notification

_MOVERS = {PlayedBy.TIMEOUT: "Timeout", PlayedBy.BOT: "Bot", PlayedBy.PLAN: "Planned"}
# The notifications of one change are stamped microseconds before it, to keep their order in the inbox.
_AFTER_ITS_CAUSE = timedelta(microseconds=100)


@dataclass(frozen=True, slots=True)
class Try:
    at: datetime
    text: str
    resend_id: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    at: datetime
    label: str
    text: str
    tries: Sequence[Try] = field(default_factory=list)
    game_id: str = ""


def names_at(table: Table, actions: Sequence[ActionView]) -> words.Names:
    """Return the names of a game's seats and players, including those who left the lobby but are still in the log."""
    joined = {e.player_id for each in actions for e in each.events if isinstance(e, events.Joined) and e.player_id}
    people = Player.objects.filter(id__in=[*joined, *table.people])
    return words.Names(
        seats=[words.isolated(board.seat_name(table, seat)) for seat in table.seats],
        players={str(player.id): words.isolated(words.name(player)) for player in people},
    )


def as_onlooker(stored: Sequence[Action]) -> list[ActionView]:
    """Return the actions as an onlooker sees them.

    Unreadable actions are left out, and the game's page then says that the game is damaged.
    """
    found = []
    for action in stored:
        with suppress(ValueError):
            found.append(log.view(action, None))
    return found


def of_game(table: Table, actions: Sequence[ActionView], names: words.Names) -> list[Line]:
    """Return a game's timeline of actions, alerts and repairs, newest first.

    Within one instant, a repair counts as earlier than the action that it caused.
    """
    lines = of_staff(list(AuditEntry.objects.filter(game_id=table.game.id)))
    for action in actions:
        label = _MOVERS.get(action.by, "Move") if action.move else "Table"
        lines.append(Line(action.created_at, label, words.story(action.events, names)))
    lines += told(list(Notification.objects.filter(game_id=table.game.id)), names.players)
    return sorted(lines, key=lambda line: line.at)[::-1]


def for_reader(lines: Sequence[Line], reader: Staff) -> list[Line]:
    return [
        replace(line, text=words.mask_addresses(line.text, reader)) if line.label == "Staff" else line for line in lines
    ]


def told(notifications: Sequence[Notification], names: Mapping[str, str]) -> list[Line]:
    return [
        Line(
            at=each.created_at + _AFTER_ITS_CAUSE,
            label="Alert",
            text=f"“{words.plain(each.kind)}” for {names.get(str(each.player_id), 'a player who has left')}.",
            tries=_tries(steps),
            game_id=str(each.game_id or ""),
        )
        for each, steps in zip(notifications, reports.histories(notifications), strict=True)
    ]


def _tries(steps: Sequence[reports.Step]) -> list[Try]:
    """Return the lines for a notification's history, without the first step, which is always its entry in the inbox."""
    last = {step.delivery_id: step for step in steps if step.delivery_id}
    return [
        Try(
            step.at,
            f"{words.CHANNELS[step.channel]}: {step.text}" if step.channel else step.text,
            str(step.delivery_id) if step.delivery_id and last[step.delivery_id] is step else "",
        )
        for step in steps[1:]
    ]


def of_staff(entries: Sequence[AuditEntry]) -> list[Line]:
    return [
        Line(entry.at, "Staff", f"{sentence} “{entry.reason}”" if entry.reason else sentence)
        for entry, sentence in zip(entries, audit.sentences(entries), strict=True)
    ]
