"""The expert reads a position in Python just as the C trainer did when it fitted the weights."""

import json
import subprocess
from pathlib import Path

import pytest

from games.bots.features import Position
from games.engine import deal, turns
from games.engine.cards import KINDS, PACK, Card
from games.engine.moves import DRAW, MoveType, ask
from games.engine.rules import Rules, newest_version
from tests.support.simulated import knowledge

pytestmark = [pytest.mark.once, pytest.mark.compiler]

CARDS = [*KINDS, Card.OH_NO]


def test_every_feature_equals_the_trainers_in_forty_random_games(tmp_path):
    subprocess.run(["cc", Path(__file__).with_name("replay_features.c"), "-lm", "-o", tmp_path / "replay"], check=True)
    compared = []

    for line in map(json.loads, subprocess.check_output(tmp_path / "replay").splitlines()):
        if "deck" in line:
            shuffle = deal.Shuffle(tuple(CARDS[number] for number in line["deck"]), PACK, "")
            step = deal.deal(shuffle, line["seats"], Rules(bool(line["plays_again"])), newest_version())
            history = list(step.events)
            if line["resigned"] >= 0:
                step = turns.resign(step.state, line["resigned"])
            continue
        view, seen = knowledge(step.state, history, step.state.caller)
        move = DRAW
        if line:
            covers = (m for m in view.legal_moves if m.type is MoveType.OH_NO and m.target_seat == line["target"])
            move = next(covers) if CARDS[line["card"]] is Card.OH_NO else ask(line["target"], CARDS[line["card"]])
            position, theirs = Position(view, seen), line["table"] + line["move"]
            ours = [float(each) for each in position.of_table() + position.of_move(move)]
            assert ours == pytest.approx(theirs, abs=1e-3)
            compared.append(theirs)
        step = turns.apply(step.state, view.seat, move)
        history += step.events

    # No two features move together, so none can change places with another unnoticed.
    assert len(set(zip(*compared, strict=True))) == len(compared[0])
