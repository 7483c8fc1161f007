"""What a game is worth in a season, and who ranks where."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.state import Result

FOR_A_WIN = 3
FOR_PLAYING = 1


class Tally(NamedTuple):
    """What one game, or a whole season, comes to for one player."""

    stars: int = 0
    score: int = 0
    games: int = 0
    wins: int = 0

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(self, other, strict=True)))


def of_game(playing: Sequence[bool], result: Result | None) -> list[Tally]:
    """Return each seat's tally for one game.

    `playing` says for each seat whether its player was still playing it at the end. `result` is None for a cancelled
    game.
    """
    winner, scores = (result.winner_seat, result.scores) if result else (None, (0,) * len(playing))
    return [
        Tally(FOR_A_WIN if seat == winner else FOR_PLAYING * stayed, scores[seat], 1, int(seat == winner))
        for seat, stayed in enumerate(playing)
    ]


def ranks(tallies: Sequence[Tally]) -> list[int]:
    """Return the rank of each tally, by stars and then by score. Equal tallies share a rank, as in 1, 1, 3."""
    order = sorted((each.stars, each.score) for each in tallies)
    return [len(order) - bisect_right(order, (each.stars, each.score)) + 1 for each in tallies]
