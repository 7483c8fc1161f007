"""What the state machines share: a database that is rolled back, and seeded chance."""

from contextlib import contextmanager
from random import Random

from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from games.lobby import seating
from games.play import autoplay
from tests.support.clock import START

anything = st.integers(0, 59)


def pick(items, number):
    return items[number % len(items)]


class Machine(RuleBasedStateMachine):
    """A state machine whose examples each run in a transaction that is rolled back."""

    def __init__(self, clock):
        super().__init__()
        self.clock = clock
        self.transaction = transaction.atomic()
        self.transaction._from_testcase = True  # So that a move's durable block may run inside it.
        self.transaction.__enter__()
        clock.jump(to=START)

    def teardown(self):
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)


def run(machine, clock, monkeypatch, **options):
    """Run a state machine. Deals and bots follow the seed too, so that a failure can be replayed."""
    chance = seeded(monkeypatch)

    def start():
        chance.seed(1)
        return machine(clock)

    quick = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), **options)
    run_state_machine_as_test(start, settings=quick)


def seeded(monkeypatch, seed=0):
    """Return a seeded generator, and make deals and bots use it."""
    chance = Random(seed)
    monkeypatch.setattr(seating, "SystemRandom", lambda: chance)
    monkeypatch.setattr(autoplay, "Random", lambda: chance)
    return chance


@contextmanager
def undone():
    """Run a block, and roll back its writes."""
    with transaction.atomic():
        transaction.get_connection().atomic_blocks[-1]._from_testcase = True  # So that a move may commit inside.
        yield
        transaction.set_rollback(True)


def walk(steps, check, chance, rounds):
    """Take every step once a round, in a new order each round, and check after each.

    Hypothesis leaves rules out and keeps its runs short. This is for machines whose faults need long, even walks.
    """
    taken = []
    for _ in range(rounds):
        for step in chance.sample(steps, len(steps)):
            taken.append(step.__name__)
            try:
                step()
                check()
            except AssertionError as error:
                error.add_note(f"At step {len(taken)}. The last ones: {', '.join(taken[-8:])}")
                raise
