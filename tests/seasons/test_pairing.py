"""Who sits with whom."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from ohno_service.seasons.pairing import pair

pytestmark = pytest.mark.once


def season(count, size, rounds, *, swiss=False, apart=(), seed=0):
    random, earlier, stars = Random(seed), [], Counter()
    for _ in range(rounds):
        tables = pair(
            range(count),
            earlier,
            table_size=size,
            stars=stars if swiss else None,
            apart=apart,
            seed=random.getrandbits(32),
        )
        for table in tables:
            stars.update([*table, *[random.choice(table)] * 2])
        earlier.append(random.sample(tables, len(tables)))
    return earlier


def meetings(rounds):
    return Counter(frozenset(two) for tables in rounds for table in tables for two in combinations(table, 2))


def spread(counter, count):
    return max(counter[player] for player in range(count)) - min(counter[player] for player in range(count))


def most_that_can_sit(players, apart):
    @cache
    def best(left):
        if len(left) < 2:
            return 0
        tables = [(left[0], *others) for size in (1, 2) for others in combinations(left[1:], size)]
        allowed = [table for table in tables if not meetings([[table]]).keys() & apart]
        return max([best(left[1:]), *(len(t) + best(tuple(p for p in left if p not in t)) for t in allowed)])

    return best(tuple(players))


@pytest.mark.parametrize("players", [[], ["ann"]])
def test_fewer_than_two_have_no_table(players):
    assert pair(players, [], table_size=2, stars=None, apart=(), seed=1) == []


@pytest.mark.parametrize(
    ("count", "size", "sizes"),
    [(2, 5, [2]), (3, 2, [3]), (5, 2, [2, 3]), (4, 3, [4]), (5, 3, [2, 3]), (6, 4, [3, 3]), (7, 5, [3, 4]),
     (9, 4, [4, 5]), (13, 3, [3, 3, 3, 4]), (28, 4, [4] * 7), (28, 5, [4, 4, 5, 5, 5, 5])],
)  # fmt: skip
def test_tables_are_as_near_the_wanted_size_as_they_can_be(count, size, sizes):
    assert sorted(map(len, season(count, size, 1)[0])) == sizes


def test_as_people_come_go_and_block_as_many_as_can_sit_do_so_once_and_never_with_someone_blocked():
    for seed in range(80):
        random, earlier = Random(seed), []
        size, blocking = random.randint(2, 5), random.choice([0, 0.1, 0.3, 0.6, 0.8])
        apart = {frozenset(two) for two in combinations(range(11), 2) if random.random() < blocking}
        for _ in range(3):
            players = sorted(random.sample(range(11), random.randint(2, 10)))
            stars = {player: random.randrange(9) for player in players[1:]} if seed % 2 else None

            tables = pair(players, earlier, table_size=size, stars=stars, apart=apart, seed=seed)

            seated, sizes = [player for table in tables for player in table], {len(table) for table in tables}
            assert len(seated) == len(set(seated) & set(players)) == most_that_can_sit(players, apart), seed
            assert not meetings([tables]).keys() & apart, seed
            assert sizes <= {2, 3, 4, 5} and max(sizes, default=0) - min(sizes, default=0) <= 1, seed
            earlier.append(tables)


@pytest.mark.parametrize("count", [2, 4, 6, 8, 10, 12, 14, 20, 28])
def test_an_even_number_in_twos_meets_everyone_once_before_anyone_twice_and_shares_the_first_seat(count):
    rounds = season(count, 2, 2 * (count - 1), seed=count)

    for cycles in (1, 2):
        so_far = rounds[: cycles * (count - 1)]
        assert meetings(so_far) == {frozenset(two): cycles for two in combinations(range(count), 2)}
        assert spread(Counter(table[0] for tables in so_far for table in tables), count) == cycles % 2


def test_the_same_seed_gives_the_same_season_and_another_gives_other_opponents():
    assert season(10, 3, 3) == season(10, 3, 3)
    assert meetings(season(10, 2, 3)) != meetings(season(10, 2, 3, seed=1))


@pytest.mark.parametrize("swiss", [False, True])
@pytest.mark.parametrize(("count", "size"), [(5, 2), (7, 2), (15, 2), (10, 3), (13, 4), (23, 5)])
def test_the_first_seat_and_the_odd_table_go_round(count, size, swiss):
    tables = [table for tables in season(count, size, 12, swiss=swiss) for table in tables]

    assert spread(Counter(table[0] for table in tables), count) <= 3
    assert spread(Counter(player for table in tables if len(table) != size for player in table), count) <= 2


@pytest.mark.parametrize(("count", "size", "rounds"), [(9, 3, 4), (16, 4, 3), (28, 4, 4), (27, 2, 12), (200, 5, 4)])
def test_nobody_meets_twice_while_there_are_plenty_still_to_meet(count, size, rounds):
    assert set(meetings(season(count, size, rounds)).values()) == {1}


def test_those_whom_a_block_leaves_no_table_take_turns():
    rounds = season(3, 2, 6, apart={frozenset({0, 1})})

    assert meetings(rounds) == {frozenset({0, 2}): 3, frozenset({1, 2}): 3}


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_swiss_seats_like_stars_together(size):
    stars = {player: player % 4 * 3 for player in range(4 * size)}

    tables = pair(list(stars), [], table_size=size, stars=stars, apart=(), seed=1)

    assert [len({stars[player] for player in table}) for table in tables] == [1] * 4


def test_swiss_would_rather_mix_stars_than_repeat():
    stars = {"a": 9, "b": 9, "c": 0, "d": 0}

    tables = pair("abcd", [[("a", "b"), ("c", "d")]], table_size=2, stars=stars, apart=(), seed=1)

    assert all(stars[one] != stars[other] for one, other in tables)
    assert set(meetings(season(28, 2, 8, swiss=True)).values()) == {1}


@pytest.mark.parametrize(
    ("rounds", "before", "change_after", "after"),
    [(8, 9, 1, 8), (9, 10, 3, 8), (8, 7, 1, 8)],
    ids=["out", "two out", "late"],
)
def test_all_meet_in_a_round_robin_whose_players_change_if_the_rounds_allow_it(rounds, before, change_after, after):
    for seed in range(60):
        earlier = []
        for number in range(rounds):
            players, terms = range(before if number < change_after else after), {"stars": None, "apart": ()}
            earlier.append(
                pair(players, earlier, table_size=2, seed=100 * seed + number, rounds_left=rounds - number, **terms)
            )

        met = {two for tables in earlier for table in tables for two in combinations(sorted(table), 2)}
        assert met >= set(combinations(range(after), 2)), seed
