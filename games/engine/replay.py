"""The record of a game, and playing it through again."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import deal, legality, turns
from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Resignation:
    """When a seat resigned."""

    seat: int
    """Who resigned."""
    after_move: int
    """How many moves had been played by then."""


@dataclass(frozen=True, slots=True)
class Record:
    """All that it takes to replay a game and check its commitment."""

    seats: int
    """The number of seats."""
    rules: Rules
    """The house rules."""
    rules_version: int
    """The version of the rules that the game was dealt under."""
    salt: str
    """The random text that went into the commitment."""
    deck: tuple[Card, ...]
    """The pack, in the order that it was dealt and drawn. It has 52 cards, or fewer in a quick game."""
    tie_break_deck: tuple[Card, ...]
    """The 52 cards, in the order that a tie-break draws them."""
    moves: tuple[Move, ...]
    """Every move, in order."""
    resignations: tuple[Resignation, ...]
    """Every resignation, in order."""


def steps(record: Record) -> Iterator[turns.Step]:
    """Yield the deal, then each move and resignation. Raise IllegalMove if the record cannot have happened."""
    shuffled = deal.Shuffle(record.deck, record.tie_break_deck, record.salt)
    step = deal.deal(shuffled, record.seats, record.rules, record.rules_version)
    yield step
    for played in range(len(record.moves) + 1):
        for resignation in record.resignations:
            if resignation.after_move == played:
                step = turns.resign(step.state, resignation.seat)
                yield step
        if played < len(record.moves):
            if step.state.caller is None:
                raise legality.IllegalMove("The record has moves after the end of the game.")
            step = turns.apply(step.state, step.state.caller, record.moves[played])
            yield step
