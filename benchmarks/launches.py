"""What other launches cost through the client library, in turns by post of the same run. Needs Node and npm."""

from contextlib import ExitStack

from benchmarks import rig
from benchmarks.peer import sides
from benchmarks.peer.sides import BYTES, CPU, REQUESTS, WAIT
from benchmarks.rig import Rig

ROUNDS = 3
LOADS = {
    "post": "A turn by post, with three games",
    "many": "A turn by post, with 50 games",
    "first": "A first launch, as far as Home",
    "manyAfresh": "A new device of a player with 50 games",
    "tablet": "A launch of a tablet with four profiles",
}


def run(on: Rig) -> None:
    with ExitStack() as stack:
        ours = sides.ours(on, stack)
        ours.play("post")  # To warm up.
        rounds = [{load: ours.play(load) for load in LOADS} for _ in range(ROUNDS)]
    for each in rounds:
        for load in LOADS:
            each[load]["In turns"] = each[load][CPU] / each["post"][CPU]
    columns = [CPU, "In turns", BYTES, REQUESTS, WAIT]
    medians = {name: rig.medians([each[load] for each in rounds]) for load, name in LOADS.items()}
    rig.show("Launches", ["", *columns], [[name, *map(each.get, columns)] for name, each in medians.items()])
