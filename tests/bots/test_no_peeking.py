"""Two games that differ only in what a seat cannot see look the same to it, its bot and its hints."""

from dataclasses import replace
from random import Random

import pytest

from games.bots import hints, levels, memory, planning
from games.engine import events as e
from games.engine import replay
from games.engine.legality import IllegalMove
from tests.support import simulated

pytestmark = pytest.mark.once


def outline(steps, seat):
    """What the printed rules show a seat, written without the engine's own filter so as not to trust it."""
    return [
        (
            step.state.hands[seat],
            [len(hand) for hand in step.state.hands],
            step.state.sets,
            step.state.caller,
            [event.lucky for event in step.events if isinstance(event, e.WentWild)],
        )
        for step in steps
    ]


def twin_of(record, seat, random):
    """Swap cards all over the deck, keeping each swap after which the same moves go the same way for this seat."""
    original = outline(replay.steps(record), seat)
    record = replace(record, tie_break_deck=record.tie_break_deck[::-1], salt="00")
    for _ in range(25):
        deck, (i, j) = list(record.deck), random.sample(range(len(record.deck)), 2)
        deck[i], deck[j] = deck[j], deck[i]
        swapped = replace(record, deck=tuple(deck))
        try:
            if outline(replay.steps(swapped), seat) == original:
                record = swapped
        except IllegalMove:
            continue
    return record


def last_moment(record):
    steps = list(replay.steps(record))
    happened = [event for step in steps for event in step.events]
    return steps[-1].state, [replace(x, commitment="") if isinstance(x, e.Dealt) else x for x in happened]


@pytest.fixture(scope="module")
def twins():
    """What the Caller knows in each of two games, whose other hands and piles differ."""
    pairs = []
    for seed, game in enumerate(simulated.full_and_quick(48)):
        random = Random(seed)
        played = random.randrange(min(30, len(game.record.moves)))
        record = replace(game.record, moves=game.record.moves[:played], resignations=())
        state, history = last_moment(record)
        other, other_history = last_moment(twin_of(record, state.caller, random))
        if other.hands != state.hands and other.pile != state.pile:
            seat = state.caller
            pairs.append((simulated.knowledge(state, history, seat), simulated.knowledge(other, other_history, seat)))
    assert len(pairs) >= 30
    return pairs


def test_the_view_the_legal_moves_and_the_events_are_the_same(twins):
    for one, other in twins:
        assert one == other


@pytest.mark.parametrize("level", e.BotLevel)
def test_a_bot_makes_the_same_choice(twins, level):
    for one, other in twins:
        assert levels.choose(level, *one, Random(1)) == levels.choose(level, *other, Random(1))


def test_the_hint_and_the_memory_aid_are_the_same(twins):
    for one, other in twins:
        assert hints.hint(*one, Random(1)) == hints.hint(*other, Random(1))
        assert memory.known_hands(*one) == memory.known_hands(*other)


def test_the_suggested_plan_and_the_sure_move_are_the_same(twins):
    def planned(view, seen):
        plan = planning.suggest(view, seen, 3)
        return plan, planning.next_move(view, plan, lambda: seen)

    for one, other in twins:
        assert planned(*one) == planned(*other)
