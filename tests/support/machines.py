"""What the Hypothesis state machines share: a database that is rolled back, and seeded chance."""

from random import Random

from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from games.services import autoplay, seating
from tests.support.clock import START

anything = st.integers(0, 59)


def pick(items, number):
    return items[number % len(items)]


class Machine(RuleBasedStateMachine):
    """Each example runs in a transaction that is rolled back."""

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
    """Deals and bots follow the seed too, so that a failure can be replayed."""
    chance = Random()
    monkeypatch.setattr(seating, "SystemRandom", lambda: chance)
    monkeypatch.setattr(autoplay, "Random", lambda: chance)

    def start():
        chance.seed(1)
        return machine(clock)

    quick = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), **options)
    run_state_machine_as_test(start, settings=quick)
