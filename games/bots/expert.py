"""The expert: a small fitted network rates each legal move, and the best one is played."""

import json
from collections.abc import Sequence
from importlib import resources
from operator import mul
from random import Random

from games.bots.features import Position
from games.engine.events import Event
from games.engine.moves import Move
from games.engine.views import View

# A row for each unit of each layer. The rows of "table" and "middle" end with a bias.
Network = dict[str, list[list[float]]]


def _load(name: str) -> Network:
    network: Network = json.loads(resources.files("games.bots").joinpath(f"weights/{name}.json").read_bytes())
    return network


_FOR_TWO, _FOR_MORE = _load("two"), _load("more")


def play_expert(view: View, seen: Sequence[Event], random: Random) -> Move:
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    position = Position(view, seen)
    network = _FOR_TWO if len(view.hand_counts) == 2 else _FOR_MORE
    table = _layer(network["table"], [*position.of_table(), 1.0])
    ratings = {move: _rate(network, table, position.of_move(move)) for move in view.legal_moves}
    best = max(ratings.values())
    # Always taking the first of equals would tell the others which kinds the hand lacks.
    return random.choice([move for move, rating in ratings.items() if rating > best - 1e-6])


def _rate(network: Network, table: list[float], move: list[float]) -> float:
    wide = [max(0.0, shared + own) for shared, own in zip(table, _layer(network["move"], move), strict=True)]
    narrow = [max(0.0, unit) for unit in _layer(network["middle"], [*wide, 1.0])]
    return _layer(network["out"], narrow)[0]


def _layer(units: list[list[float]], inputs: list[float]) -> list[float]:
    assert len(inputs) == len(units[0]), "The weights were fitted to other features."
    return [sum(map(mul, unit, inputs)) for unit in units]
