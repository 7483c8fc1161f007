"""Made-up names: for those who would rather not type their own, and for strangers to see."""

from dataclasses import dataclass
from random import Random
from uuid import UUID

from players.names import word_lists

SUGGESTIONS = 6


@dataclass(frozen=True, slots=True)
class NameSuggestions:
    """Names that tell nothing about anyone."""

    names: tuple[str, ...]
    """Different ones each time. A child may take any of them without a parent."""


def suggest(random: Random, language: str) -> NameSuggestions:
    return NameSuggestions(tuple(random.sample(word_lists.suggested(language), SUGGESTIONS)))


def made_up(player_id: UUID, language: str = "en") -> str:
    """Return a player's made-up name, which never changes.

    Pass the player's own `name_language`, not the reader's language. Adults have such names too, so one does not mark
    the player as a child.
    """
    names = word_lists.of(language)
    return names[player_id.int % len(names)]
