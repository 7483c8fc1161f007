"""The seats and cards of a game, prepared for drawing on its dashboard page."""

from dataclasses import dataclass
from uuid import UUID

from games.engine import scoring
from games.engine.cards import Card
from games.engine.state import State
from games.models import Seat
from games.selectors.tables import Table
from ohno_service.dashboard import words

PICTURES = dict(zip(Card, "🐻🐘🦊🐸🦒🦁🐵🦉🐼🐧🐯🦓💥", strict=True))


@dataclass(frozen=True, slots=True)
class CardPicture:
    picture: str
    label: str
    covered: bool = False


@dataclass(frozen=True, slots=True)
class Place:
    """One seat as the dashboard draws it. In `hand`, None is a card lying face down."""

    name: str
    player_id: UUID | None
    marks: list[str]
    calling: bool = False
    hand: tuple[CardPicture | None, ...] = ()
    sets: tuple[CardPicture, ...] = ()
    points: int = 0


def seat_name(table: Table, seat: Seat) -> str:
    if seat.player_id:
        return words.name(table.people[seat.player_id])
    return f"{words.plain(seat.bot)} bot {seat.number + 1}"


def places(table: Table, state: State | None, *, face_up: bool) -> list[Place]:
    """Return each seat as it is drawn. `state` is None before the deal, and an earlier one when stepping through."""
    return [_place(table, seat, state, face_up) for seat in table.seats]


def _place(table: Table, seat: Seat, state: State | None, face_up: bool) -> Place:
    name, number = seat_name(table, seat), seat.number
    marks = ["Host"] if seat.player_id and seat.player_id == table.game.host_id else []
    if state is None:
        return Place(name, seat.player_id, marks)
    if number in state.resigned:
        marks.append("Resigned")
    elif state == table.state and seat.player_id and not seat.person_is_playing:
        marks.append("Away: a bot stands in")
    if state.result and state.result.winner_seat == number:
        marks.append("Winner")
    return Place(
        name=name,
        player_id=seat.player_id,
        marks=marks,
        calling=state.caller == number,
        hand=tuple(_picture(card) if face_up else None for card in state.hands[number]),
        sets=tuple(_picture(each.card, each.covered) for each in state.sets[number]),
        points=scoring.points(state.sets[number]),
    )


def _picture(card: Card, covered: bool = False) -> CardPicture:
    return CardPicture(PICTURES[card], words.card(card), covered)
