"""A well-filled world, with one person of each kind in it."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from tests.support.clients import Person
from tests.support.families import add_guardian, adult_at, child_of
from tests.support.groups import group_of, let_in, pupils_of, read, season_of
from tests.support.people import befriend, consent
from tests.support.services import OHNO, clean_environment, wait_for
from tests.support.tables import USUAL, play_turn, start

SUSPEND = """from django.utils import timezone
from players.accounts.services import suspensions
suspensions.suspend("{}", now=timezone.now())"""


@dataclass
class Town:
    people: dict[str, Person]
    """By their kind. Those whose buttons change the most for others come last."""
    new_links: Callable[[], list[str]]
    """Gives the addresses that anyone may be sent in a message: that of a new game, and that of a group."""
    answers: dict[str, str]
    """What to type into a form, by its field's label."""
    names: list[str]
    """Everyone's name, so that rows which differ only in a name can be seen as one kind."""


def build(api, data_folder):
    names = []

    def named(make, name, **more):
        names.append(name)
        return make(name, **more)

    def adult(name):
        return named(lambda name: adult_at(api, name), name)

    guest, rival, asker, watcher = (named(api.guest, name) for name in ("Gus", "Rita", "Asa", "Walt"))
    young = named(api.guest, "Yuna", birth_year=datetime.now(UTC).year - 7)
    mum, dad, teacher, banned = (adult(name) for name in ("Mum", "Dad", "Tess", "Sid"))
    kit, tom = named(lambda name: child_of(mum, name), "Kit"), named(lambda name: child_of(teacher, name), "Tom")
    add_guardian(mum, kit, dad)
    consent(dad, kit, "PUBLIC_LISTS", False)
    consent(mum, kit, "WATCHERS")
    mum.set_child_alerts(child_id=kit.id, game_ends=True)
    for each in (guest, rival, mum):
        each.update_me(friends_may_watch=True)

    # Dad is in the league only through Kit. The watcher is in it, and plays in no season.
    league = let_in(teacher, group_of(teacher, guest, mum, watcher, banned, name="League"), kit, by=mum)
    school = group_of(teacher, name="Year two")
    pupils = pupils_of(teacher, school, "Pia", "Pat", "Poe", "Pru")
    names += [each.get_me()["display_name"] for each in pupils]
    for group, players in ((league, (guest, mum, kit, teacher)), (school, pupils)):
        _finish_a_season(teacher, group, players)
        season_of(teacher, group, *players, rounds=3)
    pupils[0].block_player(player_id=pupils[3].id)
    asker.join_group(code=league["join_code"])
    club = group_of(host := adult("Hal"), name="Club")
    for each in (guest, mum):
        each.join_group(code=club["join_code"])
    group_of(teacher, mum, dad, name="No season yet")

    for each in (guest, mum, watcher, banned):
        befriend(each, rival)
    kit.add_friend(friend_code=rival.get_friend_code()["code"])
    mum.approve_friend(child_id=kit.id, player_id=rival.id)
    rival.add_friend(player_id=kit.id)
    for each in (guest, young, mum, kit):
        _games_in_each_state(each, rival, may_be_invited=each is not young)
    for each in (guest, mum, kit, dad):
        asker.add_friend(friend_code=each.get_friend_code()["code"])
    kit.add_friend(player_id=asker.id)
    mum.block_player(child_id=kit.id, player_id=named(api.guest, "Bea").id)
    start(banned, rival), start(tom, teacher), start(dad, kit)

    shell = [*OHNO, "shell", "--command", SUSPEND.format(banned.id)]
    subprocess.run(shell, env=clean_environment(OHNO_DATA_DIR=data_folder), check=True, capture_output=True)
    return Town(
        people={
            "suspended": banned,
            "watcher": watcher,
            "young guest": young,
            "pupil": pupils[0],
            "child": kit,
            "guest": guest,
            "second guardian": dad,
            "adult": mum,
            "organiser": teacher,
        },
        new_links=lambda: [f"#/join/{host.create_game(seats=3)['invite_code']}", f"#/join-group/{club['join_code']}"],
        answers={
            "Or type theirs": host.get_friend_code()["code"],
            "Group code": club["join_code"],
            "Child’s name or nickname": "Newt",
            "Their email address or support code": "aunt@example.com",
            "In which year were you born?": "1980",
        },
        names=names,
    )


def _finish_a_season(organiser, group, players):
    season = season_of(organiser, group, *players, rounds=1)
    for each in players:
        for game in each.list_games(status="ACTIVE")["items"]:
            each.resign(game)
    wait_for(lambda: read(organiser, season)["status"] == "FINISHED", what="the podium")


def _games_in_each_state(person, rival, may_be_invited):
    """Give someone a lobby, a turn to take, a turn to wait for, a win, a cancelled game and an invitation."""
    person.create_game(seats=3)
    first, second, won = (start(person, rival, deck=USUAL) for _ in range(3))
    opener = person if person.get_game(first)["my_turn"] else rival
    for game in (second, won):
        play_turn(opener, game)
    rival.react(first, emote="WELL_PLAYED")
    rival.resign(won)
    called_off = rival.create_game(seats=3)
    person.join_game(invite_code=called_off["invite_code"])
    rival.leave_game(called_off)
    if may_be_invited:
        rival.create_game(seats=2, invite=[person.id])
        person.create_game(seats=2, invite=[rival.id])
