"""A turn by post and a live move beside boardgame.io, each side on its own client library. Needs Node and npm."""

import os
import statistics
from contextlib import ExitStack

from benchmarks import rig
from benchmarks.peer import sides
from benchmarks.peer.sides import BYTES, CPU, REQUESTS, WAIT
from benchmarks.rig import Rig

ROUNDS = int(os.environ.get("ROUNDS", "5"))
# For each row: our load, the peer's, and the figures to compare.
LOADS = {
    "A turn by post": ("post", "post", (CPU, BYTES)),
    "The same, and then back to Home": ("home", "post", (CPU, BYTES)),
    "A live move": ("live", "live", (CPU, BYTES)),
    "From launch to a table, on a slow line": ("slow", "slow", (WAIT,)),
}

Figures = dict[str, float]


def run(on: Rig) -> None:
    rounds: dict[str, list[tuple[Figures, Figures]]] = {name: [] for name in LOADS}
    with ExitStack() as stack:
        ours, theirs = sides.ours(on, stack), sides.theirs(on, stack)
        for side in (ours, theirs):
            side.play("post")  # To warm up.
        for _ in range(ROUNDS):
            for name, (our_load, their_load, figures) in LOADS.items():
                slowly = WAIT in figures
                rounds[name].append((ours.play(our_load, slowly=slowly), theirs.play(their_load, slowly=slowly)))

    columns = [CPU, "Server", "Worker", "Postgres", "Redis", BYTES, REQUESTS, WAIT]
    costs = [
        [f"{name}: {side}", *(rig.medians(each).get(column, "") for column in columns)]
        for name, pairs in rounds.items()
        for side, each in zip(("ours", "boardgame.io"), zip(*pairs, strict=True), strict=True)
    ]
    rig.show("Beside boardgame.io", ["", *columns], costs)
    ratios = {
        f"{name}: {figure}": [one[figure] / other[figure] for one, other in pairs]
        for name, pairs in rounds.items()
        for figure in LOADS[name][2]
    }
    rows = [[name, statistics.median(each), min(each), max(each)] for name, each in ratios.items()]
    rig.show("Ours to theirs", ["", "Median", "Lowest round", "Highest round"], rows)
