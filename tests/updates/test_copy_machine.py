"""After any run of operations, an app that has only followed `sync`, or its updates, holds what a fresh read gives."""

import os
from datetime import timedelta

import pytest

from games.play import propagation
from games.selectors import tables
from games.writes import announce, changes
from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from ohno_service.seasons import selectors as season_selectors
from ohno_service.updates import windows
from players.notifications import unread
from players.notifications.kinds import NotificationKind
from players.social.services import acquaintances
from tests.accounts.test_providers import issuer  # noqa: F401
from tests.support import machines
from tests.support.clients import operations
from tests.support.clock import sweep, when
from tests.support.model_app import App
from tests.support.neighbours import Neighbours
from tests.support.sync_app import SyncApp
from tests.support.writes import WRITES

pytestmark = pytest.mark.usefixtures("db", "issuer")

BESIDES = [
    *("time_passes", "weeks_pass", "staff_seat_a_stand_in", "staff_cancel_a_game", "staff_give_everyone_time"),
    *("accept_friend", "turn_out_young_or_old", "grow_up", "open_with_an_invitation"),
]
# These fill the tables and the inboxes that the other steps work on.
OFTEN = ["create_game", "join_game", "invite_player", "make_move", "add_friend", "accept_friend", "update_me"]


class Copies(Neighbours):
    def __init__(self, clock, chance):
        self.apps, self.sync_apps, self.since = {}, {}, clock.now
        super().__init__(clock, chance)
        self.check()

    def check(self):
        self.replace_the_deleted()
        sweep()
        self.apps = {each.id: self.apps.get(each.id) or App(each) for each in self.people}
        self.sync_apps = {
            each.id: self.sync_apps.get(each.id) or [SyncApp(each), SyncApp(each)] for each in self.people
        }
        for app in self.apps.values():
            always, seldom = self.sync_apps[app.person.id]
            always.follow(self.since)
            app.follow(self.since)
            app.check(self.clock.now)
            always.check(app)
            if self.clock.now.second % 7 == 0:
                seldom.sync()
                seldom.check(app)
            for entry in (each for each in app.inbox.values() if not each["read"]):
                assert self.still_waits(entry, app), f"{entry} has been dealt with"
        self.clock.jump(seconds=1)
        self.since = self.clock.now - timedelta(seconds=0.5)

    def send(self, person, write, **arguments):
        """What only its sender can see tells nobody else anything."""
        if write not in ("set_plan", "set_muted", "mark_seen"):
            return super().send(person, write, **arguments)
        others = [
            each for each in self.apps.values() if each.person is not person and arguments["game_id"] in each.games
        ]
        version = person.get_game(arguments["game_id"])["version"]
        before = [each.person.get_game(arguments["game_id"]) for each in others]
        game = super().send(person, write, **arguments)
        if game["version"] == version:
            assert [each.person.get_game(game) for each in others] == before, "A secret changed another's game"
        return game

    def still_waits(self, entry, app):
        """Whether an entry may be unread, judged from what its reader can see."""
        me, game, actor = app.person, app.games.get(entry["game_id"]), (entry["actor"] or {}).get("id")
        running = game and game["status"] == "ACTIVE"

        def is_only():
            alike = (each for each in app.inbox.values() if not each["read"] and each["game_id"] == entry["game_id"])
            return sum(each["kind"] == entry["kind"] for each in alike) == 1

        def friend(**whose):
            found = me.list_friends(**whose)["items"]
            return next((each["status"] for each in found if each["player"]["id"] == actor), None)

        def sits(table):
            return any(seat["player"] and seat["player"]["id"] == actor for seat in table["seats"])

        def is_invited(player_id):
            found = app.invitations.values()
            return any((each["game_id"], each["invitee"]["id"]) == (entry["game_id"], player_id) for each in found)

        match NotificationKind(entry["kind"]).name:
            case "YOUR_TURN" | "TURN_REMINDER" | "NUDGED":
                return game["my_turn"] and is_only()
            case "GAME_STARTED" | "TURN_MISSED" | "OPPONENT_LEFT":
                return running and game["seen_version"] < game["version"]
            case "GAME_EXPIRING":
                return running
            case "SEAT_AWAY":
                return running and game["seats"][game["my_seat"]]["status"] == "AWAY"
            case "GAME_OVER":
                return not game or (
                    game["seen_version"] < game["version"] and (game["id"], me.id) not in self.seen_lobbies
                )
            case "INVITED":
                return is_invited(me.id) and is_only()
            case "INVITATION_DECLINED":
                return game and not (sits(game) or is_invited(actor) or (game["id"], me.id) in self.seen_lobbies)
            case "REMOVED_FROM_LOBBY":
                return not game
            case "FRIEND_REQUEST":
                return friend() == "WAITING_FOR_ME"
            case "APPROVAL_NEEDED":
                return friend(child_id=entry["child_id"]) in ("WAITING_FOR_ME", "WAITING_FOR_MY_PARENT")
            case "FRIEND_ACCEPTED":
                since = (each for each in app.games.values() if when(each["created_at"]) > when(entry["created_at"]))
                return friend() and not any(map(sits, since))
            case "GUARDIANS_CHANGED" | "CHILD_SIGNED_OUT" | "CHILD_GAME_OVER" | "CHILD_CHANGED":
                return entry["child_id"] in [each["player"]["id"] for each in me.list_children()["items"]]
            case "CHILD_WAITED_FOR":
                theirs = me.list_child_games(child_id=entry["child_id"], limit=200)["items"]
                running = [each["id"] for each in theirs if each["status"] == "ACTIVE"]
                return entry["invitation_id"] or entry["game_id"] in running
            case "BLOCKED_IN_GAME":
                going_on = me.get_child_overview(child_id=entry["child_id"])["games_with_the_blocked"]
                return entry["game_id"] in [each["id"] for each in going_on]
            case "ASKED_TO_JOIN":
                members = app.groups[entry["group_id"]]["shown"][0]
                return any((each["player"]["id"], each["status"]) == (actor, "ASKED") for each in members)
            case "JOINED_GROUP" | "ADULT_JOINED" | "NOW_ORGANISER" | "SEASON_OVER":
                return entry["group_id"] in app.groups
            case "NO_LONGER_GUARDIAN" | "ADDRESS_MOVING" | "ADDRESS_MOVED":
                return True
        raise AssertionError(f"Say here when {entry['kind']} has been dealt with")


def walk(clock, monkeypatch, seed, rounds):
    """Returns the writes that succeeded. Only odd seeds make groups, since those leave few strangers."""
    writes = [name for name in WRITES if seed % 2 or not {"Groups", "Seasons"} & set(operations()[name][2]["tags"])]
    chance = machines.seeded(monkeypatch, seed)
    for window, most in zip(windows.ALL, (2, 4, 1, 1), strict=True):  # Short, so that rows cross their ends.
        monkeypatch.setattr(window, "most", most)
    with machines.undone():
        machine = Copies(clock, chance)
        steps = [getattr(machine, name) for name in [*writes, *BESIDES, *OFTEN * 3]]  # A new write fails here.
        machines.walk(steps, machine.check, chance, rounds)
    return machine.done


def walk_as_in_ci(clock, monkeypatch, first=0):
    """OHNO_MODEL_EXAMPLES makes it search for longer."""
    seeds = range(first, int(os.environ.get("OHNO_MODEL_EXAMPLES", "2")))
    return {name for seed in seeds for name in walk(clock, monkeypatch, seed, rounds=3)}


@pytest.fixture(autouse=True)
def sandbox(settings):
    settings.SANDBOX = True


def test_a_short_walk_keeps_every_copy_true(clock, monkeypatch):
    assert "make_move" in walk(clock, monkeypatch, seed=101, rounds=1)


@pytest.mark.once
@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.full
def test_every_copy_stays_true_through_every_write(clock, monkeypatch):
    assert sorted(walk_as_in_ci(clock, monkeypatch)) == WRITES


FAULTS = {
    "a rename tells no game": lambda patch: patch.setattr(propagation, "show_games", lambda *_, now: None),
    "a new language tells no inbox": lambda patch: patch.setitem(
        followups.CONSUMERS, Fact.READER_CHANGED, [followups.Consumer("do nothing", lambda *_: None)]
    ),
    "a meeting changes no name": lambda patch: patch.setattr(acquaintances, "note_meeting", lambda *_, now: None),
    "a deal closes no invitation": lambda patch: patch.setattr(announce, "of_closed_lobby", lambda *_, now: None),
    "a plan is counted for all": lambda patch: patch.setattr(
        tables.Table, "revision_for", lambda table, seat: table.game.revision
    ),
    "a clock raises no revision": lambda patch: patch.setattr(changes, "_count_change", lambda *_: []),
    "no inbox entry is marked as read": lambda patch: patch.setattr(unread, "mark", lambda *_: 0),
    "nothing falls off a copy": lambda patch: patch.setattr(
        windows.Window, "shift", lambda *_, **__: windows.Shift(None)
    ),
    "a group tells no app": lambda patch: patch.setattr(season_selectors, "groups_showing", lambda *_: ()),
}


@pytest.mark.once
@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.full
def test_the_machine_catches_a_planted_fault(clock, monkeypatch, fault):
    FAULTS[fault](monkeypatch)

    with pytest.raises(AssertionError) as caught:
        walk_as_in_ci(clock, monkeypatch, first=int("group" in fault))

    assert caught.traceback[-1].name in ("check", "follow", "send")
