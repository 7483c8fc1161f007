"""Deciding who sits with whom in a round of a season.

The private functions identify each player by their index in the list of players.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random
from typing import TypeVar

from ohno_service.seasons import lookahead

K = TypeVar("K", bound=Hashable)
Rounds = Sequence[Sequence[Sequence[K]]]

_LARGEST = 5
_BLOCKED = 10**15
"""The cost of seating a blocked pair together, which is more than all other costs add up to."""
_PLANNED = 10**6
"""What is gained by seating a pair as the schedule of the remaining rounds needs."""
_EFFORT = 12_000
"""Limits the search. The number of restarts is this divided by the square of the number of players."""
_MOST_STARTS = 40
_MOST_PASSES = 8
_MOST_TRIOS = 60


@dataclass(frozen=True, slots=True)
class _Costs:
    """What a seating is judged by. Lower is better."""

    together: list[list[int]]
    """For each two players, the cost of sharing a table."""
    odd: list[int]
    """For each player, the cost of sitting at a table whose size is further from the wanted size than the others."""
    played: list[int]
    """How many rounds each player has played. If blocks force someone to sit out, players take turns at it."""
    table_size: int

    def of(self, tables: list[list[int]]) -> int:
        meetings = sum(self.together[a][b] for table in tables for a, b in combinations(table, 2))
        return meetings + sum(self.odd[player] for at in _odd_tables(tables, self.table_size) for player in tables[at])

    def allows(self, *players: int) -> bool:
        return all(self.together[a][b] < _BLOCKED for a, b in combinations(players, 2))


def pair(
    players: Sequence[K],
    earlier: Rounds[K],
    *,
    table_size: int,
    stars: Mapping[K, int] | None,
    apart: Collection[frozenset[K]],
    seed: int,
    rounds_left: int = 1,
) -> list[tuple[K, ...]]:
    """Return a round's tables of 2 to 5 players. Each is in seat order, starting with the player who goes first.

    `earlier` holds the tables of each earlier round, in the same form. With `stars`, players with similar stars sit
    together. The pairs in `apart` never share a table, and a player is left out only if those pairs leave them none.
    `rounds_left` counts this round too.
    """
    if len(players) < 2:
        return []
    random = Random(seed)
    if stars is None and table_size == 2 and len(players) % 2 == 0:
        scheduled = _next_of_round_robin(players, earlier, random)
        if scheduled and not any(frozenset(table) in apart for table in scheduled):
            return scheduled
    costs = _costs(players, earlier, table_size, stars or {}, apart)
    if stars is None and table_size == 2:
        unmet = [(a, b) for a, b in combinations(range(len(players)), 2) if not costs.together[a][b]]
        for a, b in lookahead.first_round(unmet, rounds_left, random):
            costs.together[a][b] = costs.together[b][a] = -_PLANNED
    order = random.sample(range(len(players)), len(players))
    order.sort(key=lambda player: -(stars or {}).get(players[player], 0))
    owed = _first_seats_owed(earlier)
    return [
        tuple(sorted((players[at] for at in random.sample(table, len(table))), key=lambda player: -owed[player]))
        for table in _seat(order, costs, random)
    ]


def _next_of_round_robin(players: Sequence[K], earlier: Rounds[K], random: Random) -> list[tuple[K, ...]] | None:
    """Return the next round of a round robin by the circle method, or None if earlier rounds did not follow it.

    The first round is drawn at random, and fixes each player's place on the circle.
    """
    if not earlier:
        drawn = random.sample(players, len(players))
        return list(zip(drawn[::2], drawn[1::2], strict=True))
    place = {player: at for at, player in enumerate(players)}
    if any(len(table) != 2 for table in earlier[0]) or {each for table in earlier[0] for each in table} != set(place):
        return None
    opening = sorted(earlier[0], key=lambda table: place[table[0]])
    circle = {
        at: player
        for places, table in zip(_circle_round(len(players), 0), opening, strict=True)
        for at, player in zip(places, table, strict=True)
    }
    rounds: list[list[tuple[K, ...]]] = [
        [(circle[a], circle[b]) for a, b in _circle_round(len(players), number)] for number in range(len(earlier) + 1)
    ]
    kept = all({*map(frozenset, was)} <= {*map(frozenset, due)} for was, due in zip(earlier, rounds, strict=False))
    return rounds[-1] if kept else None


def _circle_round(count: int, number: int) -> list[tuple[int, int]]:
    """Return one round of a Berger table, as pairs of places on the circle.

    Players take turns at going first, and each pair swaps seats in every new cycle.
    """
    last = count - 1
    cycle, turn = divmod(number, last)
    tables = [(turn, last) if turn % 2 else (last, turn)]
    for step in range(1, count // 2):
        ahead, behind = (turn + step) % last, (turn - step) % last
        tables.append((ahead, behind) if step % 2 else (behind, ahead))
    return [(b, a) for a, b in tables] if cycle % 2 else tables


def _costs(
    players: Sequence[K], earlier: Rounds[K], table_size: int, stars: Mapping[K, int], apart: Collection[frozenset[K]]
) -> _Costs:
    """Return the costs by which seatings are compared.

    Meeting someone again costs more than any difference in stars, and a little more if it is in the very next round.
    """
    place = {player: at for at, player in enumerate(players)}
    held = [stars.get(player, 0) for player in players]
    unit = (max(held) - min(held)) ** 2 + 1
    together = [[(mine - theirs) ** 2 for theirs in held] for mine in held]
    odd, played = [0] * len(players), [0] * len(players)

    def add(among: Collection[K], cost: int) -> None:
        for a, b in combinations([place[player] for player in among if player in place], 2):
            together[a][b] += cost
            together[b][a] += cost

    for number, tables in enumerate(earlier, 1):
        odd_tables = _odd_tables(tables, table_size)
        for at, table in enumerate(tables):
            add(table, unit * (5 if number == len(earlier) else 4))
            for player in place.keys() & table:
                played[place[player]] += 1
                odd[place[player]] += at in odd_tables
    for blocked in apart:
        add(blocked, _BLOCKED)
    fewest = min(odd)
    return _Costs(together, [3 * unit * (times - fewest) ** 2 for times in odd], played, table_size)


def _odd_tables(tables: Sequence[Sequence[object]], table_size: int) -> set[int]:
    """Return the places of the tables that are further from the wanted size than the round's others."""
    nearest = min((abs(len(table) - table_size) for table in tables), default=0)
    return {at for at, table in enumerate(tables) if abs(len(table) - table_size) > nearest}


def _first_seats_owed(earlier: Rounds[K]) -> Counter[K]:
    """Return how many first seats each player is owed, compared with a fair share.

    The unit is a sixtieth of a seat, because every table size divides 60.
    """
    owed: Counter[K] = Counter()
    for tables in earlier:
        for table in tables:
            for seat, player in enumerate(table):
                owed[player] += 60 // len(table) - (0 if seat else 60)
    return owed


def _seat(order: list[int], costs: _Costs, random: Random) -> list[list[int]]:
    """Seat the players at tables as near the wanted size as blocks allow. Tables of two and three are the fallback."""
    order = [one for one in order if any(other != one and costs.allows(one, other) for other in order)]
    starts = max(1, min(_MOST_STARTS, _EFFORT // max(1, len(order)) ** 2))
    for sizes in _layouts(len(order), costs.table_size)[:3]:
        if len(sizes) == len(order) // 2:
            break
        tries = (_improve(_cut(order, sizes, random), costs, random) for _ in range(starts))
        best = min(tries, key=costs.of)
        if costs.of(best) < _BLOCKED:
            return best
    tables = _twos_and_threes(order, costs)
    return min((_improve(tables, costs, random) for _ in range(starts)), key=costs.of)


def _layouts(count: int, table_size: int) -> list[list[int]]:
    """Return every list of table sizes that seats `count` players, with sizes that differ by one at most.

    The lists nearest to the wanted size come first.
    """
    layouts = [
        [count // tables + (at < count % tables) for at in range(tables)]
        for tables in range(max(1, -(-count // _LARGEST)), count // 2 + 1)
    ]
    return sorted(layouts, key=lambda sizes: sorted((abs(size - table_size) for size in sizes), reverse=True))


def _cut(order: list[int], sizes: list[int], random: Random) -> list[list[int]]:
    waiting = iter(order)
    return [list(islice(waiting, size)) for size in random.sample(sizes, len(sizes))]


def _improve(start: list[list[int]], costs: _Costs, random: Random) -> list[list[int]]:
    """Swap players between tables for as long as that lowers the cost.

    Swaps that leave the cost the same are made too, because they may lead to a better one.
    """
    odd_tables = _odd_tables(start, costs.table_size)
    table_of = {player: at for at, table in enumerate(start) for player in table}
    # What each player would cost at each table, with those who sit there now.
    load = [
        [sum(row[other] for other in table) + odd * (at in odd_tables) for at, table in enumerate(start)]
        for row, odd in zip(costs.together, costs.odd, strict=True)
    ]
    for _ in range(_MOST_PASSES):
        gained = False
        for one in random.sample(list(table_of), len(table_of)):
            here, mine, row = table_of[one], load[one], costs.together[one]
            changes = [
                (mine[there] - mine[here] + load[other][here] - load[other][there] - 2 * row[other], other)
                for other, there in table_of.items()
                if there != here
            ]
            if not changes or (best := min(changes)[0]) > 0:
                continue
            gained |= best < 0
            other = random.choice([other for change, other in changes if change == best])
            there = table_of[other]
            table_of[one], table_of[other] = there, here
            for each, leaving, coming in zip(load, row, costs.together[other], strict=True):
                each[here] += coming - leaving
                each[there] += leaving - coming
        if not gained:
            break
    return [[player for player, there in table_of.items() if there == at] for at in range(len(start))]


def _twos_and_threes(order: list[int], costs: _Costs) -> list[list[int]]:
    """Seat as many players as possible in pairs, and then form tables of three while that seats one more player."""
    threes: list[list[int]] = []
    twos = _match(order, costs)
    while left := sorted(set(order).difference(*twos)):
        for trio in islice(_trios(left, twos, costs), _MOST_TRIOS):
            others = [player for player in order if player not in trio]
            if len(rematched := _match(others, costs)) >= len(twos) - 1:
                order, twos = others, rematched
                threes.append(trio)
                break
        else:
            break
    return twos + threes


def _trios(left: list[int], twos: list[list[int]], costs: _Costs) -> Iterator[list[int]]:
    """Yield candidate tables of three.

    First come those that add an unseated player to a pair, cheapest first. Then come any that could free a partner.
    """
    joined = [[one, *two] for one in left for two in twos if costs.allows(one, *two)]
    yield from sorted(joined, key=lambda trio: costs.of([trio]) + sum(costs.odd[player] for player in trio))
    seated = [player for two in twos for player in two]
    near = [*left, *(player for player in seated if any(costs.allows(one, player) for one in left))]
    for one in dict.fromkeys([*near, *seated]):
        others = [other for other in seated if other != one and costs.allows(one, other)]
        yield from ([one, *two] for two in combinations(others, 2) if costs.allows(*two))


def _match(players: list[int], costs: _Costs) -> list[list[int]]:
    """Return as many pairs as possible, at the lowest cost."""
    import rustworkx  # Imported late, because it loads numpy and most processes never pair a round.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    graph.add_edges_from(
        [
            (i, j, _BLOCKED - costs.together[a][b] - (costs.played[a] + costs.played[b]) * 10**9)
            for (i, a), (j, b) in combinations(enumerate(players), 2)
            if costs.together[a][b] < _BLOCKED
        ]
    )
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [[players[i], players[j]] for i, j in sorted(map(sorted, matched))]
