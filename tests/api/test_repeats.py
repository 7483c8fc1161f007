"""Every write of both APIs, sent twice with one key."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connections, transaction
from django.utils import timezone

from ohno_service.flows import retention
from players.models import Player, Receipt
from players.sign_in import codes
from tests.accounts.test_providers import google, issuer  # noqa: F401
from tests.support.clients import Person, operations, refused
from tests.support.families import adult, child_of, code_for, device_of
from tests.support.people import befriend
from tests.support.tables import USUAL, ask, start

WRITES = sorted(name for name, (method, _, _) in operations().items() if method != "GET")
NEW = "new@example.com"


def key():
    return {"idempotency_key": str(uuid4())}


class Scene:
    """Each write's method prepares it, and gives its arguments. Mum sends it, unless `sender` is changed."""

    def __init__(self, api):
        self.api, self.mum, self.bob = api, adult(api, "Mum"), api.guest("Bob")
        self.sender, self.kit = self.mum, child_of(self.mum)
        self.child, self.other = {"child_id": self.kit.id}, {"player_id": self.bob.id}

    def game(self, *, mine=True):
        players = (self.mum, self.bob) if mine else (self.bob, self.mum)
        return {"game_id": start(*players, deck=USUAL)["id"]}

    def lobby(self, *, joined=False):
        game = self.mum.create_game(seats=3)
        if joined:
            self.bob.join_game(invite_code=game["invite_code"])
        return {"game_id": game["id"]}

    def invitation(self, sender):
        self.sender, invited = sender, self.invite_player()
        return {"invitation_id": self.mum.invite_player(**invited)["id"]}

    def by(self, sender, **arguments):
        self.sender = sender
        return arguments

    def after(self, _, **arguments):
        return arguments

    def invite_player(self):
        befriend(self.mum, self.bob)
        return self.lobby() | self.other

    def mailed(self, send):
        send(email=NEW)
        return {"email": NEW, "code": code_for(NEW)}

    def ended(self):
        self.bob.resign(**(game := self.game()))
        return game


def soon():
    return (timezone.now() + timedelta(days=1)).isoformat()


WALK = {
    "create_guest": lambda s: s.by(s.api, display_name="Ann"),
    "create_sign_in_nonce": lambda s: s.by(s.api),
    "start_email_login": lambda s: s.by(s.api, email=NEW),
    "confirm_email_login": lambda s: s.by(s.api, **s.mailed(s.api.start_email_login)),
    "sign_in_with_provider": lambda s: s.by(s.bob, **google(s.bob)),
    "pair_device": lambda s: s.by(s.bob, code=s.mum.create_pairing_code(**s.child)["code"]),
    "sign_out": lambda s: {},
    "delete_me": lambda s: s.after(s.game()),
    "update_me": lambda s: s.after(s.game(), display_name="Ma", birth_year=1980),
    "start_vacation": lambda s: s.after(s.game(), until=soon()),
    "end_vacation": lambda s: s.after(s.mum.start_vacation(until=soon())),
    "start_email_change": lambda s: {"email": NEW},
    "confirm_email_change": lambda s: s.mailed(s.mum.start_email_change),
    "describe_device": lambda s: {"name": "Tablet"},
    "create_my_pairing_code": lambda s: {},
    "revoke_device": lambda s: {"device_id": device_of(s.mum, s.kit)["id"]},
    "add_child": lambda s: {"display_name": "Sis", "allow_pushes": True},
    "update_child": lambda s: s.child | {"language": "de"},
    "delete_child": lambda s: s.child,
    "set_child_consent": lambda s: s.child | {"kind": "STRANGERS", "agreed": True},
    "sign_in_child": lambda s: s.child,
    "create_pairing_code": lambda s: s.child,
    "create_game": lambda s: {"seats": 2},
    "join_game": lambda s: {"invite_code": s.bob.create_game(seats=2)["invite_code"]},
    "start_game": lambda s: s.lobby(joined=True),
    "leave_game": lambda s: s.by(s.bob, **s.lobby(joined=True)),
    "make_move": lambda s: s.game() | {"move": ask(1, "fox"), "expected_version": 3},
    "resign": Scene.game,
    "set_plan": lambda s: s.game() | {"moves": [ask(1, "fox")]},
    "return_to_game": Scene.game,
    "give_time": lambda s: s.game(mine=False),
    "mark_seen": Scene.game,
    "expire_turn": Scene.game,
    "invite_player": Scene.invite_player,
    "accept_invitation": lambda s: s.invitation(s.bob),
    "decline_invitation": lambda s: s.invitation(s.bob),
    "withdraw_invitation": lambda s: s.invitation(s.mum),
    "renew_invite_code": Scene.lobby,
    "remove_player": lambda s: s.lobby(joined=True) | s.other,
    "add_bot": lambda s: s.lobby() | {"level": "EASY"},
    "find_game": lambda s: {"seats": 2},
    "rematch": Scene.ended,
    "renew_friend_code": lambda s: {},
    "add_friend": lambda s: {"friend_code": s.bob.get_friend_code()["code"]},
    "remove_friend": lambda s: s.after(befriend(s.mum, s.bob), **s.other),
    "approve_friend": lambda s: s.after(
        s.kit.add_friend(friend_code=s.bob.get_friend_code()["code"]), **s.child, **s.other
    ),
    "react": lambda s: s.game() | {"emote": "WOW"},
    "set_muted": lambda s: s.game() | {"muted": True},
    "nudge": lambda s: s.game(mine=False),
    "block_player": lambda s: s.other,
    "unblock_player": lambda s: s.after(s.mum.block_player(**s.other), **s.other),
    "report_player": lambda s: s.game() | s.other | {"reason": "OTHER"},
    "set_listed": lambda s: {"listed": True},
    "mark_notifications_read": lambda s: s.after(s.ended()),
    "register_push_address": lambda s: {"channel": "EXPO", "token": "ExponentPushToken[a]"},
    "remove_push_address": lambda s: {},
    "set_alert_preferences": lambda s: {"changes": [{"enabled": False}]},
}


def everything():
    return {model.__name__: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


def prepare(api, name):
    scene = Scene(api)
    arguments = WALK[name](scene) | key()
    return lambda: getattr(scene.sender, name)(**arguments)


@pytest.mark.once
def test_the_walk_knows_every_write():
    assert sorted(WALK) == WRITES


def test_a_repeat_changes_nothing_and_gets_the_same_answer(api, clock, issuer):  # noqa: F811
    for name in WRITES:
        with transaction.atomic():
            transaction.get_connection().atomic_blocks[-1]._from_testcase = True  # So that a move may commit inside.
            send = prepare(api, name)
            first, stored = send(), everything()

            assert (name, send()) == (name, first)
            assert (name, everything()) == (name, stored)
            if isinstance(first, dict) and "token" in first:
                assert api.signed_in(first).get_me()["id"] == first["player"]["id"]
                assert first["token"] not in repr(stored)
            transaction.set_rollback(True)


@pytest.mark.postgres
@pytest.mark.parametrize("name", WRITES)
def test_two_at_once_are_done_once(name, transactional_db, settings, clock, issuer):  # noqa: F811
    settings.SANDBOX = True
    send = prepare(Person(("rest", "graphql")[WRITES.index(name) % 2]), name)

    def on_a_thread(_):
        try:
            return send()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(on_a_thread, range(2)))

    later = send()
    assert later in answers
    # These play on after their commit, so the earlier answer may show the game on its way.
    assert answers[0] == answers[1] or name in ("set_plan", "expire_turn")


def test_a_key_is_for_one_request_of_one_caller_and_a_refusal_uses_none(ann, bob):
    game, once = start(ann, bob), key()
    with refused("NOT_FOUND"):
        ann.react(str(uuid4()), emote="WOW", **once)
    said = ann.react(game, emote="WOW", **once)
    with refused("IDEMPOTENCY_KEY_REUSED"):
        ann.react(game, emote="LOVE", **once)
    assert bob.react(game, emote="WOW", **once)["id"] != said["id"]


def test_a_key_for_a_token_must_be_long_and_lasts_a_quarter_of_an_hour(api, clock):
    assert api.guest(idempotency_key="1").id != api.guest(idempotency_key="1").id
    first = api.guest(**(once := key()))
    clock.jump(minutes=14)
    assert api.guest(**once).token == first.token
    clock.jump(minutes=2)
    assert api.guest(**once).id != first.id


def test_a_repeat_brings_no_revoked_token_back_and_serves_no_revoked_caller(api):
    mum, once = adult(api, "Mum"), key()
    kit = child_of(mum, **once)
    mum.revoke_device(device_id=device_of(mum, kit)["id"])
    with refused("IDEMPOTENCY_KEY_REUSED", "revoked"):
        child_of(mum, **once)
    mum.create_my_pairing_code(**(once := key()))
    mum.sign_out()
    with refused("UNAUTHENTICATED"):
        mum.create_my_pairing_code(**once)


def test_wrong_codes_are_counted_with_a_key_too(api):
    api.start_email_login(email=NEW)
    right = code_for(NEW)
    for code in ["0"] * codes.MAX_TRIES + [right]:
        with refused("INVALID_INPUT"):
            api.confirm_email_login(email=NEW, code=code, **key())


def test_receipts_go_with_their_player_and_after_a_day(api, clock):
    ann, bob = api.guest(**key()), api.guest()
    bob.renew_friend_code(**key())
    ann.delete_me()
    assert [str(each.player_id) for each in Receipt.objects.all()] == [bob.id]
    clock.jump(days=1)
    retention.sweep(now=clock.now)
    assert not Receipt.objects.exists()


def test_one_header_serves_every_mutation_of_a_graphql_request(db):
    body = {
        "query": 'mutation { a: createGuest(displayName: "A") { token } b: createGuest(displayName: "A") { token } }'
    }
    headers = {"Idempotency-Key": str(uuid4())}

    first, second = (Person("graphql").send("POST", "/graphql", body, headers).json() for _ in range(2))

    assert (first, Player.objects.count()) == (second, 2)
