"""The command line of the fault drill, which `make drill` runs."""

import argparse
import sys

from benchmarks import rig
from benchmarks.drill import checks
from benchmarks.drill.run import drill

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.drill")
    parser.add_argument("--moves", type=int, default=100_000)
    parser.add_argument("--faults", type=int, default=105)
    parser.add_argument("--seed", type=int, default=1)
    print(rig.machine())
    outcome = drill(**vars(parser.parse_args()))

    records = outcome.records
    rows: list[list[object]] = [
        ["Acknowledged moves", len(records.moves)],
        ["Games", len(records.games)],
        ["Games of seasons that were watched", len(records.watched)],
        ["Turns left to the clock", len(records.left_to_the_clock)],
        ["Moves before the upgrade", outcome.moves_before_upgrade],
        ["Seconds of the upgrade's pause", round(outcome.pause_seconds)],
        *([f"Fault: {name}", count] for name, count in outcome.faults.items()),
        *([f"Retries after: {name}", count] for name, count in records.retries.items()),
        ["Pushes and mails taken", f"{outcome.far_ends.pushes} and {outcome.far_ends.mails}"],
        ["Webhook posts, and games heard of", f"{outcome.studio.posts} and {len(outcome.studio.taken)}"],
        ["Complaints", sum(map(len, outcome.complaints.values()))],
        ["Planted faults found", f"{len(checks.PLANTS) - len(outcome.missed_plants)} of {len(checks.PLANTS)}"],
    ]
    rig.show("The drill", ["", "Count"], rows)
    for name, found in outcome.complaints.items():
        print(name, *found[:10], sep="\n  ")
    sys.exit(bool(outcome.complaints or outcome.missed_plants))
