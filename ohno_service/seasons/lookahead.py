"""Choosing a round's pairs so that everyone can still meet in the rounds that are left."""

from collections import Counter
from collections.abc import Collection
from itertools import chain
from random import Random

Pair = tuple[int, int]

_TRIES = 30


def first_round(unmet: Collection[Pair], rounds: int, random: Random) -> set[Pair]:
    """Return the first round of a schedule that holds every unmet pair, or nothing if none is found.

    Taking the best pairs one round at a time can leave three players who all have to meet in the last two. So the
    whole schedule is played through, several times if need be. With rounds to spare, that is not needed.
    """
    if not rounds - 2 <= max(Counter(chain(*unmet)).values(), default=rounds + 1) <= rounds:
        return set()
    for _ in range(_TRIES):
        left, schedule = set(unmet), list[set[Pair]]()
        while left and len(schedule) < rounds:
            schedule.append(_busiest_first(left, random))
            left -= schedule[-1]
        if not left:
            return schedule[0]
    return set()


def _busiest_first(pairs: set[Pair], random: Random) -> set[Pair]:
    """Return pairs that share no player, and that seat those who have most still to meet."""
    import rustworkx  # Imported late, because it loads numpy and most processes never pair a round.

    owed = Counter(chain(*pairs))
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [(a, b, 10_000 * (owed[a] ** 2 + owed[b] ** 2) + random.randrange(100)) for a, b in sorted(pairs)]
    )
    return {(min(pair), max(pair)) for pair in rustworkx.max_weight_matching(graph, weight_fn=int)}
