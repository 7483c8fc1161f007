"""A game's page: the table, its clock, and its timeline."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils import timezone

from games.engine import replay
from games.engine.events import CancelReason
from games.engine.state import State
from games.history import records
from games.models import UNFINISHED, Action, GameStatus, codec
from games.selectors import views
from games.selectors.tables import Table
from ohno_service.dashboard import access, board, health, links, timeline, words
from ohno_service.dashboard.pages import frame
from ohno_service.dashboard.repairs import kit, of_games


def page(site: AdminSite, request: HttpRequest, table: Table, *, revealed: bool = False) -> TemplateResponse:
    game, staff, now = table.game, access.staff(request), timezone.now()
    (stored,) = records.logs_of([table])
    actions = timeline.as_onlooker(stored)
    names = timeline.names_at(table, actions)
    over, fault = game.status not in UNFINISHED, records.find_fault(table, stored)
    state, stepper = _readable_state(table), None
    if over and table.dealt and not fault:
        state, stepper = _step(table, stored, names, request.GET.get("step", ""))
    return frame.show(
        site,
        request,
        "game",
        f"Game {links.short(game.id)}",
        game=game,
        standing=_standing(table, names),
        warnings=_warnings(table, fault, now),
        facts=_facts(table, now),
        places=board.places(table, state, face_up=over or revealed),
        pile=len(state.pile) if state else None,
        revealed=revealed,
        stepper=stepper,
        lines=timeline.for_reader(timeline.of_game(table, actions, names), staff),
        buttons=kit.buttons(of_games.ON_A_GAME, staff, table, game.id),
        may_resend=of_games.Resend.allowed(staff),
    )


def _readable_state(table: Table) -> State | None:
    """Return the game's state, or None if it is undealt or unreadable, so that a damaged game's page still opens."""
    try:
        return table.state if table.dealt else None
    except ValueError:
        return None


def _step(table: Table, stored: Sequence[Action], names: words.Names, asked: str) -> tuple[State, dict[str, Any]]:
    """Return the state at the step of the replay that was asked for, and that step's number and text.

    Step 0 is the deal. A value that names no step gives the last one.
    """
    steps = list(replay.steps(records.of_table(table, stored)))
    last = len(steps) - 1
    number = next((each for each in range(last) if str(each) == asked), last)
    text = words.story(steps[number].events, names)
    state = table.state if number == last else steps[number].state
    return state, {"number": number, "last": last, "text": text if number else f"The deal. {text}"}


def _standing(table: Table, names: words.Names) -> str:
    game = table.game
    if game.status == GameStatus.WAITING:
        return f"Waiting for the deal, with {len(table.seats)} of {game.seat_count} seats filled."
    if game.status == GameStatus.CANCELLED:
        return f"Cancelled: {words.CANCELLED[CancelReason(game.cancel_reason)]}."
    if result := codec.RESULT.load(game.result):
        return words.outcome(result, names)
    return f"Turn {game.turns}: waiting for {names.seats[game.caller or 0]}."


def _warnings(table: Table, fault: str | None, now: datetime) -> list[str]:
    game, found = table.game, []
    if game.failures:
        found.append(f"Stuck: failed automatic steps: {game.failures}. Search the service's log for the game's id.")
    if game.due_at and now - game.due_at >= health.GAME_LATE:
        found.append(f"Overdue by {words.span(now - game.due_at)}.")
    if fault or table.is_damaged:
        found.append(f"Damaged: {fault or 'some of its rows cannot be read'}.")
    return found


def _facts(table: Table, now: datetime) -> list[tuple[str, object]]:
    game = table.game
    facts = {
        "Id": game.id,
        "Invite code": game.invite_code,
        "Season of group": game.group_id and links.anchor(links.group(game.group_id), links.short(game.group_id)),
        "Clock": f"{words.span(timedelta(seconds=game.turn_seconds))} a move" if game.turn_seconds else "None",
        "Deadline": game.deadline,
        "Clock paused until": None if table.is_damaged else views.paused_until(game.pauses, game.deadline, now),
        "Reminder": game.remind_at,
        "Expires": game.expires_at,
        "Options": ", ".join(words.plain(rule) for rule, on in game.rules.items() if on) or None,
        "Made": game.created_at,
        "Dealt": game.dealt_at,
        "Ended": game.ended_at,
        "Moves": game.moves,
        "Timeouts": game.timeouts,
    }
    return [(name, value) for name, value in facts.items() if value is not None]
