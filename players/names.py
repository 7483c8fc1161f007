"""Made-up names: for those who would rather not type their own, and for strangers to see."""

from dataclasses import dataclass
from random import Random
from uuid import UUID

_KINDS = "Brave Bouncy Bright Calm Cheery Clever Cosy Curious Daring Friendly Gentle Happy Jolly Kind Lucky Merry"
_ANIMALS = "Badger Bear Dolphin Elephant Fox Frog Giraffe Hedgehog Koala Lion Otter Owl Panda Penguin Tiger Zebra"
# `made_up` picks from this by position, so a change to it renames everyone.
GENERATED = tuple(f"{kind} {animal}" for kind in _KINDS.split() for animal in _ANIMALS.split())
SUGGESTIONS = 6


@dataclass(frozen=True, slots=True)
class NameSuggestions:
    """Names that tell nothing about anyone."""

    names: tuple[str, ...]
    """Different ones each time. A child may take any of them without a parent."""


def suggest(random: Random) -> NameSuggestions:
    return NameSuggestions(tuple(random.sample(GENERATED, SUGGESTIONS)))


def made_up(player_id: UUID) -> str:
    """Return a player's made-up name, which never changes.

    It looks like any suggested name, so it does not mark its bearer as a child.
    """
    return GENERATED[player_id.int % len(GENERATED)]
