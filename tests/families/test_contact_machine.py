"""Any order of consents, guardians, invitations, blocks, friendships, groups, merges and deletions keeps a child safe.

The machine plays through the API, and keeps its own account of who has been introduced, is a guardian or a member.
"""

import os
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import wraps
from itertools import combinations, count
from types import SimpleNamespace
from uuid import UUID

import pytest

from games.lobby import inviting
from games.models import Game, Invitation, Reaction, Seat, Unrated
from games.models.cheer import Cheer
from games.ratings import services as ratings
from games.reactions import services as reactions
from games.selectors import tables
from games.writes import locks, studio_events
from ohno_service.base.errors import Forbidden
from ohno_service.flows import export, links
from ohno_service.seasons.models import Season
from players import contact
from players.accounts.models import Player
from players.notifications import inbox
from players.notifications.delivery import dispatch, screening
from players.social.models import Block, Friendship
from tests.families.contact_policy import Policy
from tests.families.marks import MARK, Lookout, Recorder, Text
from tests.notifications.conftest import certificate, expo, serve  # noqa: F401
from tests.support import audiences, machines
from tests.support.clients import Person, Refused
from tests.support.families import child_of, guardian_code, sign_in
from tests.support.groups import pupils_of
from tests.support.machines import pick
from tests.support.studio import Receiver

# A blank player keeps their place in other people's games, and staff keep an open report.
MAY_POINT_AT_THE_DELETED = {"games.Game.host", "games.Seat.player", "players.Report.reported", "seasons.Entry.player"}
MAY_POINT_AT_THE_DELETED |= {"players.Consent.given_by", "players.Consent.withdrawn_by"}

pytestmark = pytest.mark.once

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


class Contact(Policy):
    def __init__(self, clock):
        super().__init__(clock)
        self.api, self.numbers, self.emails = Person("rest", Recorder()), count(), {}
        self.spoiled, self.answers, self.said, self.sat_together = set(), {}, [], set()
        self.mum = self.sis_mum = self.account(self.guest())
        self.kit, self.sis = self.child(), self.child()
        self.people = [
            self.kit,
            self.guest(birth_year=1980),
            self.guest(),
            self.account(self.guest()),
            self.mum,
            self.sis,
        ]
        self.guardians, self.makers = [self.mum], {self.kit.token: self.mum}
        self.mum.set_child_consent(child_id=self.sis.id, kind="WATCHERS", agreed=True)
        self.group, self.lookout, self.allowed_before = None, None, {}

    def typed(self, kind, author=None, about=None):
        """Return a new text with its own mark. The author and the subject of a name can be filled in afterwards."""
        mark = f"typed-{next(self.numbers)}-"
        self.texts[mark] = Text(kind, author and author.id, about and about.id)
        return mark

    def named(self, make, author=None):
        """Create a player under a marked name."""
        person = make(mark := self.typed("name"))
        self.texts[mark] = Text("name", (author or person).id, person.id)
        return person

    def guest(self, **more):
        return self.named(lambda name: self.api.guest(name, **more))

    def child(self):
        return self.named(lambda name: child_of(self.mum, name, allow_pushes=True), self.mum)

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
        self.group = self.teacher.create_group(name=self.typed("group", self.teacher))
        self.people.append(self.named(lambda name: pupils_of(self.teacher, self.group, name)[0], self.teacher))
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
        if newcomer and self.attempt(newcomer.accept_guardianship, code=guardian_code(self.mum, self.kit, newcomer)):
            self.guardians.append(newcomer)

    @rule(who=[0, 1, 1])
    def guardian_goes(self, who):
        if len(self.guardians) > 1:
            gone = self.guardians.pop(who)
            self.mum.remove_guardian(child_id=self.kit.id, player_id=gone.id)
            self.introduced -= {frozenset({self.kit.id, gone.id})}
            self.answers = {key: each for key, each in self.answers.items() if key[0] != gone.id}
            self.mum = self.guardians[0]
            for text in self.texts.values():
                if (text.about, text.author) == (self.kit.id, gone.id):
                    text.author = self.kit.id
            self.sign_kit_in(0)

    @rule(who=ANYTHING)
    def sign_kit_in(self, who):
        guardian = pick(self.guardians, who)
        self.people[0] = self.kit = guardian.signed_in(guardian.sign_in_child(child_id=self.kit.id, allow_pushes=True))
        self.makers[self.kit.token] = guardian

    @rule(who=[1, 2, 3, 4])
    def rename(self, who):
        """An adult types all that they can: names for themselves, their children and their device."""
        person = self.people[who]
        person.update_me(display_name=self.typed("name", person, person))
        person.describe_device(name=self.typed("device", person, person), installation_id=person.token)
        for child in (each for each in (self.kit, self.sis) if self.is_guardian(person.id, each.id)):
            person.update_child(child_id=child.id, display_name=self.typed("name", person, child))

    @rule()
    def rename_the_group_and_its_pupil(self):
        pupil, about = self.people[-1], {"group_id": self.group["id"]}
        self.teacher.update_group(name=self.typed("group", self.teacher), **about)
        self.teacher.rename_pupil(player_id=pupil.id, name=self.typed("name", self.teacher, pupil), **about)

    @rule(who=ANYTHING, whom=ANYTHING, how=["block_player", "block_player", "unblock_player"])
    def fall_out_for_kit(self, who, whom, how):
        other = pick([*self.people[1:], *[self.teacher] * 3] if self.group else self.people[1:], whom)
        self.attempt(getattr(pick(self.guardians, who), how), child_id=self.kit.id, player_id=other.id)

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
        self.sat_together |= self.pairs_at_tables()  # A seat that is handed over introduces nobody.

    @rule(who=[1, 2])
    def turn_out_young(self, who):
        self.people[who].update_me(birth_year=self.clock.now.year - 7)
        if self.people[who].id in self.members:
            self.members.remove(self.people[who].id)
            self.askers.add(self.people[who].id)

    @rule(who=ANYTHING)
    def take_a_vacation(self, who):
        self.attempt(pick(self.people, who).start_vacation, until=(self.clock.now + timedelta(seconds=8)).isoformat())

    @rule(who=[1, 2])
    def delete(self, who):
        self.people[who].delete_me()
        self.replace(self.people[who])

    # What always holds

    def pairs_at_tables(self):
        seats = Seat.objects.filter(game__seats__player=self.kit.id, player__isnull=False).exclude(player=self.kit.id)
        return {(game, str(other)) for game, other in seats.values_list("game", "player")}

    def look_for_marks(self, far_ends):
        self.api.transport.replies.clear()
        self.lookout = Lookout(self.api.transport, *far_ends)
        self.check()

    def check(self):
        """Take note of the relatives who have just sat down with Kit, and then check every invariant."""
        for _, other in self.pairs_at_tables() - self.sat_together:
            related = self.is_guardian(other, self.kit.id) or (other == self.sis.id and self.sis_mum in self.guardians)
            if related and self.know(*Player.objects.filter(id__in=[other, self.kit.id])):
                self.introduced.add(frozenset({self.kit.id, other}))
        self.sat_together |= self.pairs_at_tables()
        for each in INVARIANTS:
            each(self)

    @invariant
    def no_mark_reaches_someone_who_may_not_see_it(self):
        """What was sent during the step is held to the policy before or after it. What can be read now, to today's."""
        if self.lookout is None:
            return
        readers = [*self.people, *([self.teacher] if self.group else [])]
        allowed = self.marks_allowed(readers)
        for seen in self.lookout.replies(readers) + self.lookout.sent(readers, self.emails):
            key = seen.reader and seen.reader.token
            known = allowed.get(key, set()) | self.allowed_before.get(key, set())
            assert set(MARK.findall(seen.output)) <= known, (seen.channel, seen.output)
        newest = Game.objects.order_by("-created_at", "id").values_list("id", flat=True)
        ids = {"child_id": [self.kit.id], "game_id": [str(each) for each in newest[:1]]}
        if self.group:
            seasons = Season.objects.order_by("-created_at").values_list("id", flat=True)
            ids |= {"group_id": [self.group["id"]], "season_id": [str(each) for each in seasons[:1]]}
        for person in readers:
            for seen in self.lookout.read(person, **ids):
                extra = set(MARK.findall(seen.output)) - allowed[person.token] - self.marks_kept(person, seen.channel)
                assert not extra, (seen.channel, readers.index(person), [self.texts[each] for each in extra])
        self.allowed_before = allowed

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
            listed = {each["id"] for each in person.list_watchable(limit=200)["items"]}
            assert listed == {str(game.id) for game in allowed if not game.seats.filter(player=person.id).exists()}
            for game in running[-1:]:
                with suppress(Refused):
                    assert person.get_watched_game(str(game.id)) and game in allowed

    @invariant
    def a_stream_that_shares_its_read_shows_what_a_read_of_its_own_does(self):
        readers = [*self.people, *([self.teacher] if self.group else [])]
        for game in Game.objects.filter(dealt_at__isnull=False).order_by("-dealt_at", "id")[:1]:
            audiences.check_game(readers, str(game.id), self.clock.now)
        for season in Season.objects.order_by("-created_at")[:1]:
            audiences.check_season(readers, str(season.id), self.clock.now)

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


def walk(clock, monkeypatch, seed, rounds, far_ends=None):
    """Every third seed has a group. The others have more strangers. With `far_ends`, it looks for marks too."""
    chance, with_a_group = machines.seeded(monkeypatch, seed), seed % 3 == 2
    of_groups = (Contact.come_to_the_group_or_go, Contact.start_a_season, Contact.rename_the_group_and_its_pupil)

    def step(method, choices):
        return wraps(method)(lambda: method(machine, **{name: chance.choice(each) for name, each in choices.items()}))

    with machines.undone():
        machine = Contact(clock)
        machine.strangers_have_met()
        if with_a_group:
            machine.a_teacher_has_a_pupil()
        steps = [step(*each) for each in RULES if with_a_group or each[0] not in of_groups]
        if far_ends:
            machine.look_for_marks(far_ends)
        machines.walk(steps, machine.check, chance, rounds)
    return machine


def walk_as_in_ci(clock, monkeypatch, far_ends=None):
    """OHNO_MODEL_EXAMPLES makes it search for longer."""
    for seed in range(int(os.environ.get("OHNO_MODEL_EXAMPLES", "3"))):
        walk(clock, monkeypatch, seed, rounds=4, far_ends=far_ends)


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


@pytest.fixture
def far_ends(expo, settings, monkeypatch):  # noqa: F811
    """A push service and a studio's webhook receiver. Mail goes at once, so that each step's is seen."""
    monkeypatch.setattr(dispatch, "TURN_MAIL_WAIT", timedelta())
    settings.WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1"]
    with Receiver() as receiver:
        yield expo, receiver


def test_a_short_walk_lets_no_stranger_reach_a_child(db, clock, monkeypatch, far_ends):
    counts = walk(clock, monkeypatch, seed=101, rounds=1, far_ends=far_ends).lookout.counts

    assert all(counts[each] for each in ("reply", "update", "mail", "push", "webhook", "get_export", "get_home"))


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.full
def test_no_order_of_events_lets_a_stranger_reach_a_child(db, clock, monkeypatch, far_ends):
    walk_as_in_ci(clock, monkeypatch, far_ends)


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
def test_the_machine_catches_a_planted_fault(db, clock, monkeypatch, far_ends, plant):
    plant(monkeypatch)

    with pytest.raises(AssertionError) as caught:
        walk_as_in_ci(clock, monkeypatch, far_ends if plant is forget_the_requesters_parent else None)

    assert caught.traceback[-1].name in {check.__name__ for check in INVARIANTS}


def test_the_checks_catch_a_group_that_introduces_for_good(db, clock, monkeypatch, far_ends):
    """A walk seldom takes these steps in this order."""
    let_a_group_introduce_for_good(monkeypatch)
    machine = Contact(clock)
    machine.a_teacher_has_a_pupil()
    machine.come_to_the_group_or_go(1)
    machine.play_by_code(0, 1)
    machine.look_for_marks(far_ends)

    machine.come_to_the_group_or_go(1)

    with pytest.raises(AssertionError):
        machine.no_mark_reaches_someone_who_may_not_see_it()


def with_the_name(player_id):
    return Player.objects.get(id=player_id).display_name


def leak_in_a_reply(monkeypatch):
    def refuse(actor, game_id, **_):
        raise Forbidden(f"You cannot nudge {with_the_name(Seat.objects.get(game=game_id, number=0).player_id)}.")

    monkeypatch.setattr(reactions, "nudge", refuse)


def leak_in_an_update(monkeypatch):
    real = inbox.views_by_id

    def with_typed_names(reader, entry_ids):
        found = real(reader, entry_ids).items()
        return {key: replace(each, title=with_the_name(each.actor.id)) for key, each in found if each.actor}

    monkeypatch.setattr(inbox, "views_by_id", with_typed_names)


def leak_in_alerts(channel):
    def plant(monkeypatch):
        real = screening.pack

        def pack(delivery, *more, **now):
            parcel, actor_id = real(delivery, *more, **now), delivery.notification.actor_id
            if not actor_id or bool(parcel.letter) != (channel == "mail"):
                return parcel
            name = with_the_name(actor_id)
            return replace(
                parcel,
                alert=replace(parcel.alert, body=name),
                letter=parcel.letter and replace(parcel.letter, text=name),
            )

        monkeypatch.setattr(screening, "pack", pack)

    return plant


def leak_in_a_webhook(monkeypatch):
    real = studio_events.ids_of
    monkeypatch.setattr(
        studio_events,
        "ids_of",
        lambda ids: [{**each, "external_id": with_the_name(each["player_id"])} for each in real(ids)],
    )


def leak_in_an_export(monkeypatch):
    monkeypatch.setitem(export.SECTIONS, "players.Block.blocker", export.columns("blocks", "blocked__display_name"))


@pytest.mark.parametrize(
    ("channel", "plant"),
    [
        ("nudge", leak_in_a_reply),
        ("update", leak_in_an_update),
        ("mail", leak_in_alerts("mail")),
        ("push", leak_in_alerts("push")),
        ("webhook", leak_in_a_webhook),
        ("export", leak_in_an_export),
    ],
)
def test_the_marks_catch_a_leak_that_is_planted_in_one_channel(db, clock, monkeypatch, far_ends, channel, plant):
    machine = Contact(clock)
    machine.look_for_marks(far_ends)
    stranger, reader = machine.people[1], machine.people[3]
    plant(monkeypatch)

    stranger.find_game(seats=2)
    game = reader.find_game(seats=2)
    for person in (stranger, reader):
        machine.attempt(person.nudge, game)
    stranger.add_friend(player_id=reader.id)
    machine.people[2].block_player(player_id=stranger.id)

    with pytest.raises(AssertionError, match=channel):
        machine.no_mark_reaches_someone_who_may_not_see_it()
