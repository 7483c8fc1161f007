"""The command line of the fault drill, which `make drill` runs."""

import argparse
import os
import sys

import django

from benchmarks import rig
from benchmarks.drill import checks
from benchmarks.drill.run import drill

if __name__ == "__main__":
    # The slips read the service through the tests' client, which takes its routes from the API's own description.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from benchmarks.drill import slips

    parser = argparse.ArgumentParser(prog="python -m benchmarks.drill")
    parser.add_argument("--moves", type=int, default=100_000)
    parser.add_argument("--faults", type=int, default=105)
    parser.add_argument("--seed", type=int, default=1)
    print(rig.machine())
    outcome = drill(**vars(options := parser.parse_args()))
    slipped = {database: slips.drill(database, options.seed) for database in ("embedded", "Postgres")}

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
    rows = [
        [
            database,
            ", ".join(each.slips),
            each.taps,
            sum(map(len, each.complaints.values())),
            f"{len(slips.CHECKS) - len(each.missed_plants)} of {len(slips.CHECKS)}",
        ]
        for database, each in slipped.items()
    ]
    rig.show("An operator's slips", ["Database", "Slips", "Taps", "Complaints", "Planted faults found"], rows)
    verdicts = [(each.complaints, each.missed_plants) for each in slipped.values()]
    verdicts.append((outcome.complaints, outcome.missed_plants))
    for complaints, _ in verdicts:
        for name, found in complaints.items():
            print(name, *found[:10], sep="\n  ")
    sys.exit(any(map(any, verdicts)))
