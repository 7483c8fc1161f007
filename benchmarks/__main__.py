"""`make bench`: run the named benchmarks, or all of them."""

import argparse
from importlib import import_module

from benchmarks import rig

BENCHMARKS = [
    "peer",
    "launches",
    "moves",
    "scale",
    "deadlines",
    "waiting",
    "memory",
    "overload",
    "heavy",
    "seasons",
    "audiences",
    "idle",
    "limits",
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(BENCHMARKS)}")
    names = parser.parse_args().names or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark called {unknown.pop()}")
    print(rig.machine())
    for name in names:
        benchmark = import_module(f"benchmarks.{name}")
        with rig.rig(tls=getattr(benchmark, "NEEDS_TLS", False)) as own:
            benchmark.run(own)
