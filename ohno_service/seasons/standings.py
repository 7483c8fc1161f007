"""What a game is worth in a season, and who ranks where."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.engine.events import SeatStatus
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


def of_game(statuses: Sequence[SeatStatus], idle: Collection[int], result: Result | None) -> list[Tally]:
    """Return each seat's tally for one game. `result` is None for a cancelled game.

    `idle` holds the seats whose player made no move. They earn nothing, and if a bot wins for one of them, the stars
    for the win go to the best of those who played.
    """
    winner, scores = (result.winner_seat, result.scores) if result else (None, (0,) * len(statuses))
    starred = {winner}
    if winner in idle:
        played = [seat for seat, status in enumerate(statuses) if seat not in idle and status != SeatStatus.RESIGNED]
        starred = {seat for seat in played if scores[seat] == max(scores[each] for each in played)}

    def tally(seat: int) -> Tally:
        stars = FOR_A_WIN if seat in starred else FOR_PLAYING * (statuses[seat] == SeatStatus.PLAYING)
        return Tally(stars, scores[seat], 1, int(seat == winner))

    return [Tally() if seat in idle else tally(seat) for seat in range(len(statuses))]


def ranks(tallies: Sequence[Tally]) -> list[int]:
    """Return the rank of each tally, by stars and then by score. Equal tallies share a rank, as in 1, 1, 3."""
    order = sorted((each.stars, each.score) for each in tallies)
    return [len(order) - bisect_right(order, (each.stars, each.score)) + 1 for each in tallies]
