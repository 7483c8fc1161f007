"""Which cards a game is played with, and how many of them each hand starts with."""

from games.engine.cards import COPIES, KINDS, PACK, Card
from games.engine.rules import RULEBOOKS, Rules


def pack(seats: int, rules: Rules, rules_version: int) -> tuple[Card, ...]:
    """Return a game's cards, in order. `seats` is the number of players who are dealt in."""
    if not rules.quick:
        return PACK
    book = RULEBOOKS[rules_version]
    kinds = KINDS[: seats + book.quick_extra_kinds]
    return (*(kind for kind in kinds for _ in range(COPIES)), *[Card.OH_NO] * book.quick_oh_nos)


def hand_size(seats: int, rules: Rules, rules_version: int) -> int:
    book = RULEBOOKS[rules_version]
    if rules.quick:
        return book.quick_hand_size
    return book.hand_size_for_two if seats == 2 else book.hand_size_for_more
