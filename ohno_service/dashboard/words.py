"""Describing events, durations and names for the dashboard. The results are plain text, and must be escaped."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import assert_never

from games.engine import events as e
from games.engine.cards import Card
from games.engine.state import EndReason, Result
from games.models import Game
from ohno_service.staff.models import Role, Staff
from players.accounts.models import Player
from players.notifications.channels import Channel

CHANNELS: dict[str, str] = {
    Channel.FCM: "FCM",
    Channel.APNS: "APNs",
    Channel.EXPO: "Expo",
    Channel.WEB_PUSH: "Web Push",
    Channel.EMAIL: "Mail",
}
CANCELLED = {
    e.CancelReason.HOST_LEFT: "the host left",
    e.CancelReason.NOBODY_LEFT: "no person was still playing",
    e.CancelReason.EXPIRED: "nothing happened for too long",
    e.CancelReason.BY_STAFF: "staff cancelled it",
    e.CancelReason.CALLED_OFF: "its season was called off",
}
_ENDED = {
    EndReason.HAND_EMPTY: "A hand ran out",
    EndReason.PILE_EMPTY: "The pile ran out",
    EndReason.RESIGNED: "The others resigned",
}
_SEAT_CHANGES = {
    e.SeatStatus.AWAY: "{} was marked away, and a bot stood in.",
    e.SeatStatus.PLAYING: "{} came back.",
    e.SeatStatus.RESIGNED: "{} resigned.",
}


@dataclass(frozen=True, slots=True)
class Names:
    seats: Sequence[str]
    players: Mapping[str, str]


def name(player: Player) -> str:
    return "A deleted player" if player.deleted_at else player.display_name


def company(game: Game) -> str:
    """Return the names of those who sit at a game, in seat order. Prefetch the game's `seats__player` first."""
    seats = sorted(game.seats.all(), key=lambda seat: seat.number)
    return ", ".join(isolated(name(seat.player)) if seat.player else f"{plain(seat.bot)} bot" for seat in seats)


def isolated(text: str) -> str:
    """Wrap text in Unicode isolates, so that a right-to-left name does not reorder the sentence around it."""
    return text if text.isascii() else f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def plain(constant: str) -> str:
    return constant.replace("_", " ").capitalize()


def card(kind: Card) -> str:
    return "Oh NO!" if kind is Card.OH_NO else kind.lower()


def span(length: timedelta) -> str:
    seconds = length.total_seconds()
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.0f} s"


def story(happened: Sequence[e.Event], names: Names) -> str:
    return " ".join(filter(None, (_sentence(event, names) for event in happened)))


def _sentence(event: e.Event, names: Names) -> str:
    who = names.seats
    match event:
        case e.Joined():
            return f"{names.players.get(event.player_id or '') or f'A bot ({str(event.bot).lower()})'} joined."
        case e.Left():
            return f"{names.players.get(event.player_id or '', 'Someone')} left."
        case e.Dealt():
            return "The cards were dealt."
        case e.HandDealt():
            return ""
        case e.TurnStarted():
            return f"The turn went to {who[event.seat]}."
        case e.Asked():
            return f"{who[event.seat]} asked {who[event.target_seat]} for {card(event.card)} cards."
        case e.HandedOver():
            return f"{who[event.from_seat]} handed over {event.count}."
        case e.WentWild():
            return f"Go Wild: {who[event.seat]} drew {_drawn(event.drawn)}{', as asked' if event.lucky else ''}."
        case e.Drew():
            return f"{who[event.seat]} had no other move, and drew {_drawn(event.drawn)}."
        case e.SetLaid():
            return f"{who[event.seat]} laid down the {card(event.card)} set."
        case e.SetCovered():
            return f"{who[event.seat]} put an Oh NO! card on the {card(event.card)} set of {who[event.target_seat]}."
        case e.SeatChanged():
            return _SEAT_CHANGES[event.status].format(who[event.seat])
        case e.Finished():
            return outcome(event.result, names)
        case e.Cancelled():
            return f"The game was cancelled: {CANCELLED[event.reason]}."
        case _:
            assert_never(event)


def outcome(result: Result, names: Names) -> str:
    scores = ", ".join(f"{who} {score}" for who, score in zip(names.seats, result.scores, strict=True))
    tie = " after a tie-break" if result.tie_break else ""
    return f"{_ENDED[result.end_reason]}, and {names.seats[result.winner_seat]} won{tie} ({scores})."


def _drawn(kind: Card | None) -> str:
    if kind is None:
        return "a card"
    return f"{'an' if kind[0] in 'AEIOU' else 'a'} {card(kind)} card"


def mask_addresses(text: str, reader: Staff) -> str:
    """Return text that staff have typed, with email addresses hidden if the reader's role is below support."""
    return (
        text if reader.role >= Role.SUPPORT else re.sub(r"[^\s@\uff20\ufe6b]+ ?[@\uff20\ufe6b] ?\S+", "[address]", text)
    )
