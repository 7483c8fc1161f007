"""Any order of consents, guardians, invitations, blocks, friendships, groups, merges and deletions keeps a child safe.

The machine plays through the API, and keeps its own account of who has been introduced, is a guardian or a member.
"""

import json
import os
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from itertools import combinations, count
from types import SimpleNamespace
from uuid import UUID

import pytest

from games.lobby import inviting
from games.models import Game, Invitation, Reaction, Unrated
from games.models.cheer import Cheer
from games.ratings import services as ratings
from games.reactions import services as reactions
from games.selectors import tables
from games.watching import cheers
from games.writes import locks
from ohno_service.flows import links
from players import contact
from players.accounts.models import Player
from players.families.models import Consent
from players.social.models import Block, Friendship
from tests.support import machines
from tests.support.clients import Person, Refused
from tests.support.families import child_of, guardian_code, sign_in, token_for
from tests.support.groups import pupils_of
from tests.support.machines import pick

EVERYTHING_I_SEE = """{
  games(first: 200) { nodes { seats { player { ...Named } } } }
  invitations { nodes { inviter { ...Named } invitee { ...Named } } }
  friends { nodes { player { ...Named } } }
  blocks { nodes { ...Named } }
  headToHead { nodes { player { ...Named } } }
  standings { nodes { player { ...Named } } }
  leaderboard { nodes { player { ...Named } } }
}
fragment Named on Player { displayName }"""
# A blank player keeps their place in other people's games, and staff keep an open report.
MAY_POINT_AT_THE_DELETED = {"games.Game.host", "games.Seat.player", "players.Report.reported", "seasons.Entry.player"}
MAY_POINT_AT_THE_DELETED |= {"players.Consent.given_by", "players.Consent.withdrawn_by"}


ANYTHING = range(60)
RULES, INVARIANTS = [], []


def rule(**choices):
    """Makes a method a step, whose arguments are drawn from these."""

    def register(method):
        RULES.append((method, choices))
        return method

    return register


def invariant(method):
    INVARIANTS.append(method)
    return method


class Contact:
    def __init__(self, clock):
        self.clock = clock
        self.api, self.numbers, self.emails = Person("rest"), count(), {}
        self.introduced, self.spoiled = set(), set()
        self.mum = self.account(self.guest())
        self.kit = child_of(self.mum, self.name())
        self.people = [self.kit, self.guest(), self.guest(), self.account(self.guest()), self.mum]
        self.watchable, self.members = {}, set()
        self.guardians, self.answers, self.watched, self.said = [self.mum], {}, set(), []

    def name(self):
        return f"<typed {next(self.numbers)}>"

    def guest(self, **more):
        return self.api.guest(self.name(), **more)

    def account(self, guest):
        self.emails[guest.id] = f"{next(self.numbers)}@example.com"
        return sign_in(guest, self.emails[guest.id])

    def attempt(self, call, *game, **arguments):
        self.clock.jump(seconds=1)
        try:
            return call(*game, **arguments)
        except Refused as refusal:
            assert refusal.status < 500

    def lobbies(self, person):
        return sorted(person.list_games(status="WAITING")["items"], key=lambda game: game["created_at"])

    # The policy, as the model understands it

    def is_minor(self, player):
        years = (player.birth_year or 0, player.latest_birth_year or 0)
        return player.is_child or max(years) >= self.clock.now.year - 13

    def know(self, one, other):
        return self.are_members(one, other) or self.know_for_good(one, other)

    def are_members(self, *people):
        return {str(each.id) for each in people} <= self.members

    def know_for_good(self, one, other):
        pair = {str(one.id), str(other.id)}
        friends = (row for row in Friendship.objects.all() if {str(row.requester_id), str(row.addressee_id)} == pair)
        approved = any(row.stands for row in friends) and all(p.is_child or not self.is_minor(p) for p in (one, other))
        family = len(pair) == 1 or any(pair == {self.kit.id, each.id} for each in self.guardians)
        return family or frozenset(pair) in self.introduced or approved

    def blocked(self, one, other):
        return Block.objects.filter(blocker__in=[one, other], blocked__in=[one, other]).exists()

    def lets_watch(self, player):
        if player.is_child:
            return not player.pupil_of and self.agreed("WATCHERS")
        return str(player.id) in self.watched and not self.is_minor(player)

    def may_watch(self, person, game):
        me, people = Player.objects.get(id=person.id), Player.objects.filter(seats__game=game, deleted_at=None)
        if person in self.guardians and people.filter(id=self.kit.id).exists():
            return True
        if game.season_id and self.are_members(me):
            return not any(self.blocked(me, each) for each in people)
        lets = [
            self.lets_watch(each) and self.know(me, each) and not self.blocked(me, each)
            for each in people
            if each != me
        ]
        return bool(lets) and all(lets)

    def are_estranged(self, game):
        people = Player.objects.filter(seats__game=game, deleted_at=None)
        return not all(self.may_meet(*pair) for pair in combinations(people, 2))

    def agreed(self, kind):
        return Consent.objects.filter(child=self.kit.id, kind=kind, withdrawn_at=None).exists()

    def may_meet(self, one, other):
        return not self.blocked(one, other) and (
            self.know(one, other) or all(map(self.may_meet_strangers, (one, other)))
        )

    def may_meet_strangers(self, player):
        consents = Consent.objects.filter(child=player, kind="STRANGERS", withdrawn_at=None)
        return not self.is_minor(player) or consents.exists()

    def sit_down(self, person, game_id, call, inviter_id=None):
        """A code introduces those at its table, until someone is brought there by a stranger."""
        game, me = Game.objects.get(id=game_id), Player.objects.get(id=person.id)
        company = list(Player.objects.filter(seats__game=game))
        among_friends = all(self.know(*pair) for pair in combinations(company, 2))
        by_a_stranger = inviter_id and not self.know_for_good(me, Player.objects.get(id=inviter_id))
        if not call() or me in company:
            return
        if by_a_stranger or not among_friends or not game.invite_code:
            self.spoiled.add(game_id)
        if game_id not in self.spoiled:
            met = [each for each in company if str(each.id) != inviter_id and not self.are_members(me, each)]
            assert not any(me.pupil_of or each.pupil_of for each in met), "A code introduced a pupil"
            self.introduced |= {frozenset({person.id, str(each.id)}) for each in met}

    def replace(self, gone, heir=None):
        self.people[self.people.index(gone)] = self.guest()
        if gone.id in self.members and heir not in (None, self.kit):
            self.members.add(heir.id)
        if heir:
            self.introduced |= {pair - {gone.id} | {heir.id} for pair in self.introduced if gone.id in pair}

    # What people do

    def a_teacher_has_a_pupil(self):
        self.teacher = self.account(self.guest())
        self.group = self.teacher.create_group(name="Club")
        self.people += pupils_of(self.teacher, self.group, self.name())
        self.members = {self.teacher.id, self.people[-1].id}
        self.come_to_the_group_or_go(0)

    def strangers_have_met(self):
        self.consent("STRANGERS", True)
        for one, other in [(0, 1), (1, 2), (2, 3)]:
            self.match(one, other)

    @rule(kind=["WATCHERS"], agreed=[True, True, False], who=ANYTHING)
    @rule(kind=["STRANGERS", "STRANGERS", "PUBLIC_LISTS"], agreed=[True, False], who=ANYTHING)
    def consent(self, kind, agreed, who=0):
        guardian = pick(self.guardians, who)
        guardian.set_child_consent(child_id=self.kit.id, kind=kind, agreed=agreed)
        self.answers[guardian.id, kind] = agreed
        self.clock.jump(seconds=1)

    @rule()
    def guardian_comes(self):
        newcomer = next((each for each in self.people[3:5] if each not in self.guardians), None)
        if newcomer:
            newcomer.accept_guardianship(code=guardian_code(self.mum, self.kit, newcomer))
            self.guardians.append(newcomer)

    @rule(who=[0, 1, 1])
    def guardian_goes(self, who):
        if len(self.guardians) > 1:
            gone = self.guardians.pop(who)
            self.mum.remove_guardian(child_id=self.kit.id, player_id=gone.id)
            self.introduced -= {frozenset({self.kit.id, gone.id})}
            self.answers = {key: each for key, each in self.answers.items() if key[0] != gone.id}
            self.mum = self.guardians[0]
            self.people[0] = self.kit = token_for(self.mum, self.kit)

    @rule(who=[0, 0, 1, 2, 3])
    @rule(who=[0, 1, 2, 3, 4])
    def come_to_the_group_or_go(self, who):
        person, code = self.people[who], self.group["join_code"]
        member = {"group_id": self.group["id"], "player_id": person.id}
        if person.id in self.members:
            self.teacher.remove_member(**member)
            self.members.remove(person.id)
        elif self.attempt(person.join_group, code=code) or (
            who == 0 and self.mum.join_group(code=code, child_id=person.id)
        ):
            self.teacher.approve_member(**member)
            self.members.add(person.id)

    @rule()
    def start_a_season(self):
        for season in self.teacher.list_group_seasons(group_id=self.group["id"], limit=1)["items"]:
            self.attempt(self.teacher.cancel_season, season_id=season["id"])
        terms = {
            "rounds": 1,
            "table_size": 5,
            "player_ids": [each.id for each in self.people if each.id in self.members],
        }
        if season := self.attempt(self.teacher.start_season, group_id=self.group["id"], **terms):
            self.said += [not self.are_estranged(game) for game in Game.objects.filter(season_id=season["id"])]

    @rule(who=[1, 2, 3, 4], on=[True, True, True, False])
    @rule(who=[1, 2, 3, 4], on=[True])
    def let_friends_watch(self, who, on):
        if self.attempt(self.people[who].update_me, friends_may_watch=on):
            (self.watched.add if on else self.watched.discard)(self.people[who].id)

    @rule(which=ANYTHING, estranged=[True])
    @rule(which=ANYTHING, estranged=[False])
    def say_something(self, which, estranged):
        """Everyone tries both ways to speak at one table. What arrives is noted with what the policy then said."""
        dealt = list(Game.objects.filter(dealt_at__isnull=False).order_by("created_at"))
        game = pick([each for each in dealt if estranged and self.are_estranged(each)] or dealt, which)
        for person in self.people:
            me, heard, cheered = Player.objects.get(id=person.id), set(Reaction.objects.all()), set(Cheer.objects.all())
            self.attempt(person.react, str(game.id), emote="WOW")
            self.attempt(person.cheer, str(game.id), emote="WOW")
            self.said += [
                self.may_meet(me, row.recipient) for row in set(Reaction.objects.exclude(recipient=me)) - heard
            ]
            self.said += [self.may_watch(person, game) for _ in set(Cheer.objects.all()) - cheered]

    @rule(one=ANYTHING, other=ANYTHING)
    def match(self, one, other):
        for person in (pick(self.people, one), pick(self.people, other)):
            game = self.attempt(person.find_game, seats=2, rated=True)
        if game and game["status"] == "ACTIVE":
            person.resign(game)
            for row in Unrated.objects.filter(game__ended_at__isnull=False):
                ratings.settle(row.game_id)

    @rule(who=[0, 0, 1, 2, 3], whom=ANYTHING)
    def play_by_code(self, who, whom):
        if (person := pick(self.people, whom)) is not self.people[who]:
            game = self.people[who].create_game(seats=2)
            self.sit_down(
                person, UUID(game["id"]), lambda: self.attempt(person.join_game, invite_code=game["invite_code"])
            )

    @rule(who=ANYTHING)
    def seek(self, who):
        self.attempt(pick(self.people, who).find_game, seats=4)

    @rule(who=ANYTHING, whom=[0], seats=[3, 4])
    @rule(who=ANYTHING, whom=ANYTHING, seats=[2, 3, 4])
    def invite(self, who, whom, seats):
        host, guest = pick(self.people, who), pick(self.people, whom)
        game = next((each for each in self.lobbies(host) if each["invite_code"]), None) or host.create_game(seats=seats)
        self.attempt(host.invite_player, game, player_id=guest.id)

    @rule(which=ANYTHING, accept=[True])
    @rule(which=ANYTHING, accept=[True, True, False])
    def answer(self, which, accept):
        waiting = Invitation.objects.filter(status="OPEN", game__status="WAITING")
        if found := list(waiting.order_by("created_at", "invitee__created_at", "invitee__display_name")):
            row = pick(found, which)
            person = next(each for each in self.people if each.id == str(row.invitee_id))
            call = person.accept_invitation if accept else person.decline_invitation
            self.sit_down(
                person, row.game_id, lambda: self.attempt(call, invitation_id=str(row.id)), str(row.inviter_id)
            )

    @rule(who=ANYTHING, which=ANYTHING)
    def share_a_code(self, who, which):
        if found := list(Game.objects.filter(status="WAITING", invite_code__isnull=False).order_by("created_at")):
            person, game = pick(self.people, who), pick(found, which)
            self.sit_down(person, game.id, lambda: self.attempt(person.join_game, invite_code=game.invite_code))

    @rule(who=ANYTHING, which=ANYTHING)
    def rematch(self, who, which):
        person = pick(self.people, who)
        for game in person.list_games(status="ACTIVE")["items"]:
            self.attempt(person.resign, game)
        if over := person.list_games(status="FINISHED")["items"]:
            self.attempt(person.rematch, pick(sorted(over, key=lambda game: game["created_at"]), which))

    @rule(who=[0], whom=ANYTHING, by_code=[True], agreed=[True], approved=[True, False])
    @rule(who=ANYTHING, whom=ANYTHING, by_code=[True, False], agreed=[True, True, False], approved=[True, False])
    def befriend(self, who, whom, by_code, agreed, approved):
        one, other = pick(self.people, who), pick(self.people, whom)
        named = {"friend_code": other.get_friend_code()["code"]} if by_code else {"player_id": other.id}
        if self.attempt(one.add_friend, **named) and agreed:
            for friend in (one, other) if approved else ():
                self.attempt(self.mum.approve_friend, child_id=self.kit.id, player_id=friend.id)
            self.attempt(other.add_friend, friend_code=one.get_friend_code()["code"])

    @rule(who=ANYTHING, whom=ANYTHING, how=["block_player", "remove_friend"])
    def fall_out(self, who, whom, how):
        self.attempt(getattr(pick(self.people, who), how), player_id=pick(self.people, whom).id)

    @rule(who=[1, 2], heir=[3, 4])
    def merge(self, who, heir):
        guest, owner = self.people[who], self.people[heir]
        with suppress(Refused):
            sign_in(guest, self.emails[owner.id])
            self.replace(guest, owner)

    @rule(who=[1, 2])
    def adopt(self, who):
        self.people[who].pair_device(code=self.mum.create_pairing_code(child_id=self.kit.id)["code"])
        self.replace(self.people[who], self.kit)

    @rule(who=[1, 2])
    def turn_out_young(self, who):
        self.people[who].update_me(birth_year=self.clock.now.year - 7)
        self.members.discard(self.people[who].id)

    @rule(who=ANYTHING)
    def take_a_vacation(self, who):
        self.attempt(pick(self.people, who).start_vacation, until=(self.clock.now + timedelta(seconds=8)).isoformat())

    @rule(who=[1, 2])
    def delete(self, who):
        self.people[who].delete_me()
        self.replace(self.people[who])

    # What always holds

    @invariant
    def nobody_shares_a_lobby_or_an_invitation_with_someone_forbidden(self):
        for game in Game.objects.filter(status="WAITING"):
            seated = list(Player.objects.filter(seats__game=game))
            invited = [(row.inviter, row.invitee) for row in game.invitations.filter(status="OPEN")]
            assert all(self.may_meet(*pair) for pair in [*combinations(seated, 2), *invited])
            assert not game.queue or all(map(self.may_meet_strangers, seated))

    @invariant
    def exactly_those_who_may_watch_can(self):
        running = list(Game.objects.filter(status="ACTIVE"))
        for person in self.people:
            allowed = [game for game in running if self.may_watch(person, game)]
            self.watchable[person.id] = person.list_watchable(limit=200)["items"]
            listed = {each["id"] for each in self.watchable[person.id]}
            assert listed == {str(game.id) for game in allowed if not game.seats.filter(player=person.id).exists()}
            for game in running[-1:]:
                with suppress(Refused):
                    assert person.get_watched_game(str(game.id)) and game in allowed

    @invariant
    def no_typed_name_passes_between_a_minor_and_a_stranger(self):
        players = Player.objects.filter(deleted_at=None).in_bulk()
        for person in self.people:
            me, seen = players[UUID(person.id)], json.dumps(person.query(EVERYTHING_I_SEE)["data"])
            seen += repr([*self.watchable[person.id], *cheers.waiting(me.id)])
            if person.id in self.members:
                seen += repr(person.list_group_seasons(group_id=self.group["id"], limit=1))
            for other in (each for each in players.values() if each.display_name in seen):
                assert not (self.is_minor(me) or self.is_minor(other)) or self.know(me, other)

    @invariant
    def nothing_is_said_to_someone_forbidden(self):
        assert all(self.said)
        for row in Cheer.objects.all():
            assert self.know(row.sender, row.recipient) and not self.blocked(row.sender, row.recipient)

    @invariant
    def no_consent_stands_against_a_guardians_no(self):
        assert not any(self.agreed(kind) for (_, kind), agreed in self.answers.items() if not agreed)
        listed = self.mum.list_guardians(child_id=self.kit.id)["items"]
        assert [each["player"]["id"] for each in listed] == [each.id for each in self.guardians]

    @invariant
    def a_blocked_pair_is_not_friends(self):
        blocked = {frozenset(pair) for pair in Block.objects.values_list("blocker", "blocked")}
        assert not blocked & {frozenset(pair) for pair in Friendship.objects.values_list("requester", "addressee")}

    @invariant
    def every_lobby_that_waits_has_someone_to_wait_for(self):
        for game in Game.objects.filter(status="WAITING"):
            awaited = game.invitations.filter(status="OPEN").exclude(invitee__seats__game=game)
            assert game.seats.count() < game.seat_count and (awaited.exists() or not game.is_rematch)

    @invariant
    def nobody_on_vacation_waits_to_be_matched(self):
        away = Player.objects.filter(vacation_until__gt=self.clock.now)
        assert not away.filter(seats__game__status="WAITING", seats__game__queue__isnull=False).exists()

    @invariant
    def nothing_points_at_a_deleted_player(self):
        for link in links.every() - MAY_POINT_AT_THE_DELETED:
            if (column := links.field(link)).related_model is Player:
                assert not column.model.objects.filter(**{f"{column.name}__deleted_at__isnull": False}).exists(), link
        assert not Game.objects.filter(status="WAITING", seats__player__deleted_at__isnull=False).exists()


def walk(clock, monkeypatch, seed, rounds):
    """Every third seed has a group. The others have more strangers."""
    chance, with_a_group = machines.seeded(monkeypatch, seed), seed % 3 == 2
    of_groups = (Contact.come_to_the_group_or_go, Contact.start_a_season)

    def step(method, choices):
        return wraps(method)(lambda: method(machine, **{name: chance.choice(each) for name, each in choices.items()}))

    with machines.undone():
        machine = Contact(clock)
        machine.strangers_have_met()
        if with_a_group:
            machine.a_teacher_has_a_pupil()
        steps = [step(*each) for each in RULES if with_a_group or each[0] not in of_groups]
        machines.walk(steps, lambda: [check(machine) for check in INVARIANTS], chance, rounds)


def walk_as_in_ci(clock, monkeypatch):
    """OHNO_MODEL_EXAMPLES makes it search for longer."""
    for seed in range(int(os.environ.get("OHNO_MODEL_EXAMPLES", "3"))):
        walk(clock, monkeypatch, seed, rounds=4)


def forget_the_requesters_parent(monkeypatch):
    """In the SQL for "knows", and in the statements that were built from it at the start."""
    real, clause = contact.known_in_sql, " AND f.requester_approved"
    monkeypatch.setattr(contact, "known_in_sql", lambda *aliases, **more: real(*aliases, **more).replace(clause, ""))
    monkeypatch.setattr(tables, "COLUMNS", tables.COLUMNS.replace(clause, ""))
    for vendor, statement in locks._LOCK_AND_READ.items():
        monkeypatch.setitem(locks._LOCK_AND_READ, vendor, statement.replace(clause, ""))


def let_every_code_introduce(monkeypatch):
    monkeypatch.setattr(inviting, "_introduces", lambda table, *_: table.origin.has_code)


def keep_the_unfit(monkeypatch):
    monkeypatch.setattr(inviting, "drop_the_unfit", lambda table, *, now: None)


def let_any_reaction_through(monkeypatch):
    monkeypatch.setattr(reactions, "contact", SimpleNamespace(may_meet=lambda *_, now: True))


def let_a_group_introduce_for_good(monkeypatch):
    monkeypatch.setattr(inviting, "group_selectors", SimpleNamespace(groupmates=lambda *_: set()))


def let_one_player_open_the_table(monkeypatch):
    monkeypatch.setattr(
        contact, "may_watch", lambda me, people, now, group_id: bool(contact.let_watch(me, people, now=now))
    )


@pytest.mark.once
def test_a_short_walk_lets_no_stranger_reach_a_child(db, clock, monkeypatch):
    walk(clock, monkeypatch, seed=101, rounds=1)


@pytest.mark.once
@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.full
def test_no_order_of_events_lets_a_stranger_reach_a_child(db, clock, monkeypatch):
    walk_as_in_ci(clock, monkeypatch)


@pytest.mark.once
@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    "plant",
    [
        forget_the_requesters_parent,
        let_every_code_introduce,
        keep_the_unfit,
        let_any_reaction_through,
        let_one_player_open_the_table,
    ],
)
@pytest.mark.full
def test_the_machine_catches_a_planted_fault(db, clock, monkeypatch, plant):
    plant(monkeypatch)

    with pytest.raises(AssertionError) as caught:
        walk_as_in_ci(clock, monkeypatch)

    assert caught.traceback[-1].name in {check.__name__ for check in INVARIANTS}


@pytest.mark.once
def test_the_checks_catch_a_group_that_introduces_for_good(db, clock, monkeypatch):
    """A walk seldom takes these steps in this order."""
    let_a_group_introduce_for_good(monkeypatch)
    machine = Contact(clock)
    machine.a_teacher_has_a_pupil()
    machine.come_to_the_group_or_go(1)
    machine.play_by_code(0, 1)
    machine.exactly_those_who_may_watch_can()
    machine.no_typed_name_passes_between_a_minor_and_a_stranger()

    machine.come_to_the_group_or_go(1)
    machine.exactly_those_who_may_watch_can()

    with pytest.raises(AssertionError):
        machine.no_typed_name_passes_between_a_minor_and_a_stranger()
