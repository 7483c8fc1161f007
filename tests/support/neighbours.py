"""Five players who make every write of the API, each where it is likely to succeed.

Nothing here is chosen by a random id, so a seed always gives the same walk.
"""

from datetime import timedelta
from itertools import count

from django.db.models import F
from django.utils import timezone

from games.models import Game, Invitation, Seat
from games.play import outages, repairs
from ohno_service.flows import retention
from ohno_service.flows.address_moves import services as address_moves
from players.accounts.models import Player
from players.groups.models import Membership
from players.social.models import Block, Friendship
from tests.accounts.test_providers import google
from tests.support.clients import Person, Refused
from tests.support.families import child_of, code_for, sign_in
from tests.support.people import matched
from tests.support.tables import ask

MUM, KIT, GRAN, GUESTS = 0, 1, 2, (3, 4)


class Neighbours:
    """Five players, with a method named after each write. `done` holds the writes that have succeeded."""

    def __init__(self, clock, chance):
        self.clock, self.chance, self.done = clock, chance, set()
        self.api, self.numbers, self.emails = Person("rest"), count(), {}
        self.people = [self.account(), None, self.account(), self.guest(), self.guest()]
        self.people[KIT] = self.child()
        self.seen_lobbies = set()
        self.for_kit("set_child_consent", kind="STRANGERS", agreed=True)
        for one, other in ((MUM, GRAN), (KIT, GUESTS[0]), (GRAN, GUESTS[1])):
            self.clock.jump(seconds=1)
            matched(self.people[one], self.people[other])

    # Choosing

    def fresh(self, pattern="Name {}"):
        return pattern.format(next(self.numbers))

    def guest(self):
        self.clock.jump(seconds=1)
        return self.send(self.api, "create_guest", display_name=self.fresh(), signs_in=True)

    def account(self):
        guest = self.guest()
        self.emails[guest.id] = self.fresh("{}@example.com")
        return sign_in(guest, self.emails[guest.id])

    def child(self):
        self.clock.jump(seconds=1)
        self.done.add("add_child")
        return child_of(self.people[MUM], self.fresh())

    def one(self, *places):
        return self.people[self.chance.choice(places or range(len(self.people)))]

    def two(self):
        return self.chance.sample(self.people, 2)

    def person(self, player_id):
        return next(each for each in self.people if each.id == str(player_id))

    def any_of(self, rows, *order):
        found = list(rows.order_by(*order))
        return self.chance.choice(found) if found else None

    def at_a_table(self, write, arguments=lambda seat: {}, exclude=(), **where):
        """Send a write about a game, as the person at a seat that fits."""
        seats = Seat.objects.filter(player__in=[each.id for each in self.people], **where).exclude(**dict(exclude))
        if seat := self.any_of(seats, "game__created_at", "number", "player__created_at"):
            return self.send(self.person(seat.player_id), write, game_id=str(seat.game_id), **arguments(seat))
        return None

    def as_host(self, write, arguments=lambda seat: {}, **where):
        self.at_a_table(write, arguments, game__status="WAITING", game__host=F("player"), **where)

    def send(self, person, write, signs_in=False, **arguments):
        """Send a write. About half of them get an idempotency key."""
        key = {"idempotency_key": self.fresh("{:032}")} if self.chance.random() < 0.5 else {}
        try:
            answer = getattr(person, write)(**arguments, **key)
        except Refused as refusal:
            assert refusal.status < 500, refusal
            return None
        self.done.add(write)
        return person.signed_in(answer) if signs_in else answer

    def replace_the_deleted(self):
        for place, make in enumerate([self.account, self.child, self.account, self.guest, self.guest]):
            if Player.objects.get(id=self.people[place].id).deleted_at:
                self.people[place] = make()

    # Accounts

    def create_guest(self):
        self.guest()

    def create_sign_in_nonce(self):
        self.send(self.api, "create_sign_in_nonce")

    def start_email_login(self):
        self.send(self.api, "start_email_login", email=self.fresh("{}@example.com"))

    def confirm_email_login(self):
        email = self.emails[self.one(MUM, GRAN).id]
        self.api.start_email_login(email=email)
        self.send(self.one(*GUESTS), "confirm_email_login", email=email, code=code_for(email))

    def sign_in_with_provider(self):
        self.send(self.one(GRAN), "sign_in_with_provider", **google(self.api, sub=self.one(GRAN).id))

    def pair_device(self):
        code = self.people[MUM].create_pairing_code(child_id=self.people[KIT].id)["code"]
        self.send(self.one(*GUESTS), "pair_device", code=code)

    def second_device(self):
        return self.send(self.people[MUM], "sign_in_child", child_id=self.people[KIT].id, signs_in=True)

    sign_in_child = second_device

    def sign_out(self):
        self.send(self.second_device(), "sign_out")

    def revoke_device(self):
        self.second_device()
        self.send(self.people[MUM], "revoke_device", device_id=self.people[MUM].list_devices()["items"][0]["id"])

    def delete_me(self):
        self.send(self.one(GRAN, *GUESTS, *GUESTS), "delete_me")

    def start_email_change(self):
        self.send(self.one(MUM, GRAN), "start_email_change", email=self.fresh("{}@example.com"))

    def confirm_email_change(self):
        person, email = self.one(MUM, GRAN), self.fresh("{}@example.com")
        person.start_email_change(email=email)
        self.send(person, "confirm_email_change", email=email, code=code_for(email))
        self.emails[person.id] = email

    def stop_address_moves(self):
        person = self.one(MUM, GRAN)
        if not person.get_account()["address_moves"]:
            address_moves.start(person.id, self.fresh("{}@example.com"), now=timezone.now())
        self.send(person, "stop_address_moves")

    def describe_device(self):
        self.send(self.one(), "describe_device", name="Tablet")

    def create_my_pairing_code(self):
        self.send(self.one(GRAN), "create_my_pairing_code")

    # Settings

    def a_setting(self):
        return self.chance.choice([
            {"display_name": self.fresh()},
            {"avatar": self.chance.choice(["CAT", "DOG"])},
            {"language": self.chance.choice(["de", "fr"])},
            {"quiet_hours": self.chance.choice([None, {"start": "20:00", "end": "07:00"}])},
            {"time_zone": self.chance.choice(["Asia/Tokyo", "Europe/Paris"])},
            {"play_forced_moves": self.chance.random() < 0.5},
            {"friends_may_watch": self.chance.random() < 0.75},
        ])  # fmt: skip

    def update_me(self):
        self.send(self.one(MUM, GRAN, *GUESTS), "update_me", **self.a_setting())

    def turn_out_young_or_old(self):
        self.send(self.one(GRAN, *GUESTS), "update_me", birth_year=self.clock.now.year - self.chance.choice([7, 40]))

    def grow_up(self):
        self.send(self.one(GRAN), "update_me", birth_year=1950)

    def start_vacation(self):
        self.send(self.one(), "start_vacation", until=(self.clock.now + timedelta(hours=5)).isoformat())

    def end_vacation(self):
        self.send(self.one(), "end_vacation")

    def set_listed(self):
        self.send(self.one(), "set_listed", listed=True)

    def register_push_address(self):
        self.send(self.one(), "register_push_address", channel="EXPO", token="ExponentPushToken[a]")

    def remove_push_address(self):
        self.send(self.one(), "remove_push_address")

    def set_alert_preferences(self):
        self.send(self.one(GRAN), "set_alert_preferences", changes=[{"enabled": False}])

    def mark_notifications_read(self):
        person = self.one()
        newest = [each["id"] for each in person.list_notifications(limit=1)["items"]]
        self.send(person, "mark_notifications_read", **self.chance.choice([{}, {"ids": newest}]))

    # The family

    def for_kit(self, write, **arguments):
        self.send(self.people[MUM], write, child_id=self.people[KIT].id, **arguments)

    def add_child(self):
        self.people[MUM].delete_child(child_id=self.child().id)

    def update_child(self):
        self.for_kit("update_child", **self.a_setting())

    def delete_child(self):
        if "delete_child" not in self.done or self.chance.random() < 0.3:
            self.for_kit("delete_child")

    def set_child_consent(self):
        self.for_kit("set_child_consent", kind="STRANGERS", agreed=self.chance.random() < 0.75)

    def create_pairing_code(self):
        self.for_kit("create_pairing_code")

    def approve_friend(self):
        kit, other = self.people[KIT], self.one(GRAN, *GUESTS)
        self.send(kit, "add_friend", friend_code=other.get_friend_code()["code"])
        self.for_kit("approve_friend", player_id=other.id)

    def resign_for_child(self):
        seats = Seat.objects.filter(player=self.people[KIT].id, game__status="ACTIVE")
        if seat := self.any_of(seats, "game__created_at"):
            self.for_kit("resign_for_child", game_id=str(seat.game_id))

    def create_guardian_code(self):
        email = self.emails[self.people[GRAN].id]
        return self.send(self.people[MUM], "create_guardian_code", child_id=self.people[KIT].id, email=email)

    def accept_guardianship(self):
        self.grow_up()
        self.send(self.people[GRAN], "accept_guardianship", code=self.create_guardian_code()["code"])

    def remove_guardian(self):
        if "remove_guardian" not in self.done:
            self.accept_guardianship()
        self.send(self.one(MUM, GRAN), "remove_guardian", child_id=self.people[KIT].id, player_id=self.people[GRAN].id)

    def set_child_alerts(self):
        self.send(self.one(MUM, MUM, GRAN), "set_child_alerts", child_id=self.people[KIT].id, game_ends=True)

    def cheer(self):
        seats = Seat.objects.filter(player=self.people[KIT].id, game__dealt_at__isnull=False)
        if seat := self.any_of(seats, "game__created_at"):
            for place in (MUM, GRAN):
                self.send(self.people[place], "cheer", game_id=str(seat.game_id), emote="LOVE")

    # Friends

    def renew_friend_code(self):
        self.send(self.one(), "renew_friend_code")

    def add_friend(self):
        one, other = self.two()
        self.send(one, "add_friend", friend_code=other.get_friend_code()["code"])

    def accept_friend(self):
        if row := self.any_of(Friendship.objects.filter(accepted=False), "created_at"):
            self.send(self.person(row.addressee_id), "add_friend", player_id=str(row.requester_id))

    def remove_friend(self):
        if row := self.any_of(Friendship.objects.all(), "created_at"):
            self.send(self.person(row.addressee_id), "remove_friend", player_id=str(row.requester_id))

    def block_player(self):
        one, other = self.two()
        self.send(one, "block_player", player_id=other.id)

    def unblock_player(self):
        for row in Block.objects.order_by("created_at"):
            child = {"child_id": str(row.blocker_id)} if row.blocker.is_child else {}
            person = self.people[MUM] if child else self.person(row.blocker_id)
            self.send(person, "unblock_player", player_id=str(row.blocked_id), **child)

    def report_player(self):
        one, other = self.two()
        self.send(one, "report_player", player_id=other.id, reason="OTHER")

    # Groups

    def group(self):
        """Return, as an argument for a write, the group that Mum runs. It starts with Kit and a guest in it."""
        mum = self.people[MUM]
        if not (found := [each for each in mum.list_groups()["items"] if each["role"] == "ORGANISER"]):
            found = [self.send(mum, "create_group", name=self.fresh())]
            for place in (KIT, GUESTS[0]):
                self.approve_member(self.people[place])
        return {"group_id": found[0]["id"]}

    def organise(self, write, **arguments):
        return self.send(self.people[MUM], write, **self.group(), **arguments)

    def create_group(self):
        self.group()

    def update_group(self):
        self.organise("update_group", name=self.fresh(), new_join_code=True)

    def delete_group(self):
        self.organise("delete_group")

    def join_group(self, person=None):
        person, mum = person or self.one(KIT, GRAN, *GUESTS), self.people[MUM]
        code = mum.get_group(**self.group())["join_code"]
        self.clock.jump(seconds=0.01)
        if person is self.people[KIT]:
            self.for_kit("join_group", code=code)
        else:
            self.send(person, "join_group", code=code)
        return person

    def approve_member(self, person=None):
        self.organise("approve_member", player_id=self.join_group(person).id)

    def set_member_role(self):
        self.grow_up()
        self.approve_member(self.people[GRAN])
        self.organise(
            "set_member_role", player_id=self.people[GRAN].id, role=self.chance.choice(["ORGANISER", "MEMBER"])
        )

    def remove_member(self):
        others = Membership.objects.filter(group=self.group()["group_id"]).exclude(player=self.people[MUM].id)
        if row := self.any_of(others, "created_at"):
            self.organise("remove_member", player_id=str(row.player_id))

    def add_pupils(self):
        self.clock.jump(seconds=0.01)
        return {"player_id": self.organise("add_pupils", names=[self.fresh()])["items"][0]["player"]["id"]}

    def rename_pupil(self):
        self.organise("rename_pupil", **self.add_pupils(), name=self.fresh())

    def new_login_code(self):
        self.organise("new_login_code", **(pupil := self.add_pupils()))
        self.organise("remove_member", **pupil)

    def start_season(self):
        """Try to start a season, and return the one that is running."""
        self.approve_member(self.people[KIT])
        joined = Membership.objects.filter(group=self.group()["group_id"], joined=True, player__pupil_of=None)
        players = [str(each) for each in joined.values_list("player", flat=True)]
        self.organise("start_season", rounds=2, table_size=3, player_ids=players, turn_seconds=3600)
        return self.people[MUM].list_group_seasons(**self.group())["items"][0]

    def in_season(self, write, arguments=lambda season: {}):
        season = self.start_season()
        self.send(self.people[MUM], write, season_id=season["id"], **arguments(season))

    def end_round(self):
        self.in_season("end_round", lambda season: {"round": season["round"]})

    def cancel_season(self):
        self.in_season("cancel_season")

    def add_season_player(self):
        self.in_season("add_season_player", lambda season: {"player_id": self.one(MUM, KIT).id})

    def remove_season_player(self):
        self.in_season("remove_season_player", lambda season: {"player_id": self.one(MUM, KIT).id})

    # Lobbies

    def create_game(self):
        setup = {"seats": self.chance.choice([2, 3, 3]), "turn_seconds": self.chance.choice([3600, 86400, None])}
        self.send(self.one(), "create_game", **setup)

    def join_game(self):
        if game := self.any_of(Game.objects.filter(status="WAITING", invite_code__isnull=False), "created_at"):
            self.send(self.one(), "join_game", invite_code=game.invite_code)

    def find_game(self):
        for person in self.two()[: self.chance.choice([1, 2, 2])]:
            self.send(person, "find_game", seats=2, rated=self.chance.random() < 0.5)

    def start_game(self):
        self.as_host("start_game", game__seats__number=1)

    def leave_game(self):
        self.at_a_table("leave_game", game__status="WAITING")

    def renew_invite_code(self):
        self.as_host("renew_invite_code")

    def add_bot(self):
        self.as_host("add_bot", lambda seat: {"level": "EASY"})

    def remove_player(self):
        def last(seat):
            other = seat.game.seats.order_by("number").last()
            return {"player_id": str(other.player_id or other.id)}

        self.as_host("remove_player", last, game__seats__number=1)
        if "remove_player" not in self.done:
            host, guest = self.people[MUM], self.people[KIT]
            self.clock.jump(seconds=1)
            game = host.create_game(seats=3)
            guest.join_game(invite_code=game["invite_code"])
            self.send(host, "remove_player", game_id=game["id"], player_id=guest.id)

    def invite_player(self):
        for invited in self.two():
            self.at_a_table("invite_player", lambda _, to=invited: {"player_id": to.id}, game__status="WAITING")

    def open_with_an_invitation(self):
        host, invited = self.two()
        self.send(host, "create_game", seats=self.chance.choice([2, 3]), invite=[invited.id])

    def answer(self, write, by):
        waiting = Invitation.objects.filter(status="OPEN", game__status="WAITING")
        for _ in range(5):
            if not waiting.exists():
                self.open_with_an_invitation()
        if row := self.any_of(waiting, "game__created_at", "invitee__created_at"):
            self.send(self.person(getattr(row, by)), write, invitation_id=str(row.id))

    def accept_invitation(self):
        self.answer("accept_invitation", "invitee_id")

    def decline_invitation(self):
        self.answer("decline_invitation", "invitee_id")

    def withdraw_invitation(self):
        self.answer("withdraw_invitation", "inviter_id")

    def rematch(self):
        self.at_a_table("rematch", game__ended_at__isnull=False, game__dealt_at__isnull=False)

    # At the table

    def playing(self, write, arguments=lambda seat: {}, **where):
        return self.at_a_table(write, arguments, game__status="ACTIVE", status="PLAYING", **where)

    def make_move(self):
        def a_move(seat):
            game = self.person(seat.player_id).get_game(str(seat.game_id))
            return {"move": self.chance.choice(game["legal_moves"]), "expected_version": game["version"]}

        for _ in range(3):
            self.playing("make_move", a_move, game__caller=F("number"))

    def set_plan(self):
        def moves(seat):
            return {"moves": [ask((seat.number + 1) % seat.game.seat_count, each) for each in ("fox", "owl", "lion")]}

        self.playing("set_plan", moves)

    def resign(self):
        self.playing("resign")

    def return_to_game(self):
        self.at_a_table("return_to_game", game__status="ACTIVE", status="AWAY")

    def give_time(self):
        self.playing("give_time", game__deadline__isnull=False, exclude={"game__caller": F("number")})

    def nudge(self):
        self.playing("nudge", exclude={"game__caller": F("number")})

    def expire_turn(self):
        self.playing("expire_turn", game__deadline__isnull=False)

    def mark_seen(self):
        for _ in range(3):
            game = self.at_a_table("mark_seen")
            if game and game["status"] == "CANCELLED":
                self.seen_lobbies.add((game["id"], game["seats"][game["my_seat"]]["player"]["id"]))

    def react(self):
        self.at_a_table("react", lambda seat: {"emote": "WOW"}, game__dealt_at__isnull=False)

    def set_muted(self):
        self.playing("set_muted", lambda seat: {"muted": not seat.hand.muted})

    # What no player does

    def time_passes(self):
        self.clock.run(hours=self.chance.choice([0.9, 3, 21]))

    def weeks_pass(self):
        if self.chance.random() < 0.25:
            self.clock.run(days=15)
            retention.sweep(now=self.clock.now)

    def staff_seat_a_stand_in(self):
        seats = Seat.objects.filter(game__status="ACTIVE", status="PLAYING", player__isnull=False)
        if seat := self.any_of(seats, "game__created_at", "number"):
            repairs.seat_stand_in(seat.game_id, seat.number, now=self.clock.now)

    def staff_cancel_a_game(self):
        game = self.any_of(Game.objects.filter(ended_at=None), "created_at")
        if game and self.chance.random() < 0.5:
            repairs.cancel_game(game.id, now=self.clock.now)

    def staff_give_everyone_time(self):
        outages.extend_all(timedelta(minutes=5), now=self.clock.now)
