"""No card leaks, and events are enough to follow a game."""

import json
import re
from random import Random

import pytest

from games.engine import views
from games.engine.cards import Card
from tests.support import simulated
from tests.support.clock import sweep
from tests.support.people import befriend
from tests.support.tables import ANN, actions, ask, deck, play, start

IDS_TIMES_AND_HASHES = r"[0-9a-f-]{32,64}|\d{4}-\d\d-\d\dT[\d:.]+Z"


@pytest.mark.always
def test_two_games_that_differ_only_in_what_ann_cannot_see_look_the_same_to_her(api):
    def everything_ann_reads(cards, plan):
        ann, bob = api.guest("Ann"), api.guest("Bob")
        game = start(ann, bob, deck=cards)
        bob.set_plan(game, moves=plan)
        replies = [game, ann.get_hint(game), play(ann, game, ask(1, "fox")), play(ann, game, ask(1, "bear"))]
        play(bob, game, ask(0, "panda"))
        reads = (ann.get_game, ann.list_actions, ann.get_recap, ann.get_hint, ann.list_known_hands)
        replies += [*(read(game) for read in reads), ann.list_games(), ann.get_home(), ann.list_notifications()]
        masked = re.sub(IDS_TIMES_AND_HASHES, "*", json.dumps(replies[:-1]))
        return json.loads(masked), sorted(entry["kind"] for entry in replies[-1]["items"])

    one = deck(ANN, "fox panda owl owl tiger zebra monkey", pile="penguin giraffe lion")
    other = deck(ANN, "fox panda oh_no lion lion frog elephant", pile="penguin owl zebra")

    assert everything_ann_reads(one, []) == everything_ann_reads(other, [ask(0, "giraffe")])


@pytest.mark.always
def test_two_games_that_differ_only_in_their_secrets_look_the_same_to_a_watcher(api):
    def everything_gran_reads(cards, plan):
        ann, bob, gran = (api.guest(name) for name in ("Ann", "Bob", "Gran"))
        for person in (ann, bob):
            befriend(gran, person)
            person.update_me(friends_may_watch=True)
        game = start(ann, bob, deck=cards)
        play(ann, game, ask(1, "fox")), play(ann, game, ask(1, "bear")), play(bob, game, ask(0, "panda"))
        bob.set_plan(game, moves=plan)
        ann.set_muted(game, muted=bool(plan))
        replies = [gran.get_watched_game(game), gran.list_watched_actions(game), gran.list_watchable()]
        replies += [gran.cheer(game, emote="WOW"), gran.get_home()]
        return re.sub(IDS_TIMES_AND_HASHES, "*", json.dumps(replies))

    one = deck(ANN, "fox panda owl owl tiger zebra monkey", pile="penguin giraffe lion")
    other = deck("fox fox bear giraffe zebra zebra tiger", "fox panda oh_no lion lion frog elephant", pile="owl monkey")

    assert everything_gran_reads(one, []) == everything_gran_reads(other, [ask(0, "lion")])


def test_an_unlucky_draw_is_shown_only_to_the_drawer_and_a_lucky_one_to_all(ann, bob):
    game = start(ann, bob, deck=deck(ANN, "fox owl panda panda tiger zebra monkey", pile="bear penguin"))
    play(ann, game, ask(1, "bear"))
    play(ann, game, ask(1, "frog"))

    def draws(person):
        return [e["drawn"] for action in actions(person, game) for e in action["events"] if e["kind"] == "WENT_WILD"]

    assert (draws(ann), draws(bob)) == (["BEAR", "PENGUIN"], ["BEAR", None])
    assert "PENGUIN" not in json.dumps([bob.get_game(game), actions(bob, game), bob.get_recap(game)])


def is_secret(event):
    """Whether an event may name cards only to its own seat. A new kind of event that names one fails here."""
    public = {"ASKED", "HANDED_OVER", "SET_LAID", "SET_COVERED", "FINISHED"}
    assert event.kind in {*public, "HAND_DEALT", "WENT_WILD", "DREW"}
    return event.kind not in public and not getattr(event, "lucky", False)


def leaks(played):
    """The kinds of event in which someone is shown a card that they may not know, and the kinds that hold one."""
    leaked, tried = set(), set()
    for event in (event for step in played.steps for event in step.events):
        if "Card." in repr(event) and is_secret(event):
            tried.add(event.kind)
            others = [None, *(seat for seat in range(played.record.seats) if seat != event.seat)]
            leaked |= {event.kind for seat in others if "Card." in repr(views.seen_by([event], seat))}
    return leaked, tried


def all_leaks():
    return [set().union(*each) for each in zip(*map(leaks, simulated.games(60)), strict=True)]


@pytest.mark.once
def test_no_kind_of_event_shows_a_secret_card_to_another_seat_or_an_onlooker():
    assert all_leaks() == [set(), {"HAND_DEALT", "WENT_WILD", "DREW"}]


@pytest.mark.once
@pytest.mark.parametrize("kind", ["HAND_DEALT", "WENT_WILD", "DREW"])
def test_a_planted_leak_is_caught(monkeypatch, kind):
    real = views._seen
    monkeypatch.setattr(views, "_seen", lambda event, seat: event if event.kind == kind else real(event, seat))

    assert all_leaks()[0] == {kind}


class Follower:
    """What an app would do: keep a view up to date from events alone."""

    def __init__(self, my_seat):
        self.me, self.seats, self.hand, self.pile, self.caller, self.result = my_seat, [], [], 0, None, None

    def apply(self, event):
        seat = self.seats[event["seat"]] if "seat" in event else None
        match event["kind"]:
            case "JOINED":
                who = event["player_id"] or event["bot"]
                self.seats.append({"who": who, "status": "PLAYING", "hand_count": 0, "sets": []})
            case "DEALT":
                self.seats, self.pile = [self.seats[number] for number in event["order"]], event["pile_count"]
            case "HAND_DEALT":
                for card in event["cards"] or [None] * event["count"]:
                    self.change(event["seat"], card, 1)
            case "TURN_STARTED":
                self.caller = event["seat"]
            case "HANDED_OVER":
                self.change(event["from_seat"], event["card"], -event["count"])
                self.change(event["to_seat"], event["card"], event["count"])
            case "WENT_WILD" | "DREW":
                self.pile -= 1
                self.change(event["seat"], event["drawn"], 1)
            case "SET_LAID":
                self.change(event["seat"], event["card"], -4)
                seat["sets"].append({"card": event["card"], "covered": False})
            case "SET_COVERED":
                self.change(event["seat"], "OH_NO", -1)
                next(s for s in self.seats[event["target_seat"]]["sets"] if s["card"] == event["card"])["covered"] = (
                    True
                )
            case "SEAT_CHANGED":
                seat["status"] = event["status"]
            case "FINISHED":
                self.caller, self.result = None, event["result"]

    def change(self, seat, card, count):
        self.seats[seat]["hand_count"] += count
        if seat == self.me:
            self.hand = sorted(self.hand + [card] * count, key=list(Card).index)
            for _ in range(-count):
                self.hand.remove(card)

    def matches(self, game):
        seats = [
            {"who": seat["bot"] or seat["player"]["id"], **{key: seat[key] for key in ("status", "hand_count", "sets")}}
            for seat in game["seats"]
        ]
        mine = (self.seats, self.hand, self.pile, self.caller, self.result)
        return mine == (seats, game["hand"], game["pile_count"], game["caller_seat"], game["result"])


@pytest.mark.parametrize("seed", [1])
def test_the_old_view_plus_the_events_equals_the_new_view_for_every_seat(api, seed):
    random = Random(seed)
    people = [api.guest(name, birth_year=year) for name, year in [("Kid", 2020), ("Gran", 1951), ("Dad", 1985)]]
    cards = deck()
    random.shuffle(cards)
    game = start(*people, bots=["EASY"], deck=cards)
    followers = [Follower(person.get_game(game)["my_seat"]) for person in people]

    seen = 0
    while True:
        tables = [person.get_game(game) for person in people]
        for person, follower, view in zip(people, followers, tables, strict=True):
            for action in actions(person, game, after=seen):
                for event in action["events"]:
                    follower.apply(event)
            assert follower.matches(view)
        seen = tables[0]["version"]
        if tables[0]["status"] != "ACTIVE":
            break
        if seen > 15:
            people[2].resign(game)
        for person, view in zip(people, tables, strict=True):
            if view["my_turn"] and (seen <= 15 or person is not people[2]):
                play(person, game, random.choice(view["legal_moves"]))
        sweep()
