"""What a player's choices suggest about their unknown cards. Never treated as proof."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.engine.cards import Card

CARDS = tuple(Card)
DOUBT = 0.05
"""How often a player is taken to pass up a cover or a sure ask."""
_COLUMN = {card: column for column, card in enumerate(CARDS)}
_TINY = 1e-9


@dataclass(slots=True)
class Hunches:
    rows: list[list[float]] = field(default_factory=list)
    """For each unknown card, oldest first: how well each of CARDS would explain its holder's play."""

    def add_unknown(self, *ruled_out: Card) -> None:
        self.rows.append([float(card not in ruled_out) for card in CARDS])

    def weigh(self, factors: Mapping[Card, float]) -> None:
        for card, factor in factors.items():
            column = _COLUMN[card]
            for row in self.rows:
                row[column] *= factor

    def name_one(self, card: Card) -> None:
        """Remove one unknown card, which has turned out to be `card`.

        Nobody saw which one it was, so each remaining row blends the two rows that may now stand in its place.
        """
        rows = [normalise(row) for row in self.rows]
        chances = normalise([row[_COLUMN[card]] for row in rows])
        passed = 0.0
        self.rows = []
        for chance, row, following in zip(chances, rows, rows[1:], strict=False):
            passed += chance
            self.rows.append([this + passed * (that - this) for this, that in zip(row, following, strict=True)])


def normalise(row: list[float]) -> list[float]:
    total = sum(row) + _TINY
    return [weight / total for weight in row]
