"""House rules, and the numbers of each version of the rules."""

from dataclasses import dataclass

MIN_SEATS = 2
MAX_SEATS = 5


@dataclass(frozen=True, slots=True)
class Rules:
    """The house rules of one game."""

    any_set_plays_again: bool = True
    """Whether a set completed by a drawn card that was not asked for keeps the turn."""
    hints: bool = True
    """Whether players may ask for hints and the memory aid."""
    quick: bool = False
    """Whether it is a quick game, which is never rated. Each hand starts with 5 cards. The pack has 2 Oh NO! cards, and
    only the first kinds of `Card`: 4 more than there are seats at the deal."""


@dataclass(frozen=True, slots=True)
class Rulebook:
    """One version of the rules.

    Games last for weeks, so a change to the rules needs a new version, and the old versions must stay.
    """

    hand_size_for_two: int = 7
    hand_size_for_more: int = 5
    oh_no_penalty: int = 2
    quick_hand_size: int = 5
    quick_extra_kinds: int = 4
    """How many more kinds than seats the pack of a quick game has."""
    quick_oh_nos: int = 2


RULEBOOKS = {1: Rulebook()}


def newest_version() -> int:
    return max(RULEBOOKS)
