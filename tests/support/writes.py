"""Every write of both APIs, each with a scene in which it succeeds."""

from datetime import timedelta
from uuid import uuid4

from django.apps import apps
from django.utils import timezone

from ohno_service.flows.address_moves import services as address_moves
from tests.accounts.test_providers import google
from tests.support.clients import operations, policy_of
from tests.support.families import add_guardian, adult, child_of, code_for, device_of, guardian_code
from tests.support.groups import group_of, let_in, season_of
from tests.support.people import befriend
from tests.support.tables import USUAL, ask, start

WRITES = sorted(
    name for name, (method, _, _) in operations().items() if method != "GET" and not policy_of(name).is_a_read
)
NEW = "new@example.com"


def key():
    return {"idempotency_key": str(uuid4())}


class Scene:
    """A family in which every write can succeed.

    Each write has a method that prepares it and returns its arguments. Mum sends it, unless `sender` is changed.
    """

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

    def dad(self):
        return add_guardian(self.mum, self.kit, adult(self.api, "Dad"))

    def group(self, *more):
        return {"group_id": let_in(self.mum, group_of(self.mum, *more), self.kit, by=self.mum)["id"]}

    def asking(self):
        group = self.group()
        self.bob.join_group(code=self.mum.get_group(**group)["join_code"])
        return group | self.other

    def pupil(self):
        group = self.group()
        return group | {"player_id": self.mum.add_pupils(**group, names=["Mia"])["items"][0]["player"]["id"]}

    def season(self):
        group = {"id": self.group(self.bob)["group_id"]}
        return {"season_id": season_of(self.mum, group, self.bob, self.kit, rounds=1)["id"]}

    def in_season(self):
        return {"group_id": self.mum.get_season(**self.season())["group_id"]}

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
    "stop_address_moves": lambda s: s.after(address_moves.start(s.mum.id, NEW, now=timezone.now())),
    "describe_device": lambda s: {"name": "Tablet"},
    "create_my_pairing_code": lambda s: {},
    "revoke_device": lambda s: {"device_id": device_of(s.mum, s.kit)["id"]},
    "add_child": lambda s: {"display_name": "Sis", "allow_pushes": True},
    "update_child": lambda s: s.child | {"language": "de"},
    "delete_child": lambda s: s.child,
    "set_child_consent": lambda s: s.child | {"kind": "STRANGERS", "agreed": True},
    "sign_in_child": lambda s: s.child,
    "create_pairing_code": lambda s: s.child,
    "create_guardian_code": lambda s: s.child | {"email": NEW},
    "accept_guardianship": lambda s: s.by(dad := adult(s.api, "Dad"), code=guardian_code(s.mum, s.kit, dad)),
    "remove_guardian": lambda s: s.child | {"player_id": s.dad().id},
    "set_child_alerts": lambda s: s.child | {"game_ends": True},
    "cheer": lambda s: {"game_id": start(s.kit, s.bob)["id"], "emote": "WOW"},
    "create_game": lambda s: {"seats": 2},
    "join_game": lambda s: {"invite_code": s.bob.create_game(seats=2)["invite_code"]},
    "start_game": lambda s: s.lobby(joined=True),
    "leave_game": lambda s: s.by(s.bob, **s.lobby(joined=True)),
    "make_move": lambda s: s.game() | {"move": ask(1, "fox"), "expected_version": 3},
    "resign": Scene.game,
    "resign_for_child": lambda s: s.child | {"game_id": start(s.kit, s.bob)["id"]},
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
    "create_group": lambda s: {"name": "Cousins"},
    "update_group": lambda s: s.group() | {"name": "Class 2", "new_join_code": True},
    "delete_group": Scene.in_season,
    "join_group": lambda s: s.by(s.bob, code=group_of(s.mum)["join_code"]),
    "approve_member": Scene.asking,
    "set_member_role": lambda s: s.group(dad := adult(s.api, "Dad")) | {"player_id": dad.id, "role": "ORGANISER"},
    "remove_member": lambda s: s.in_season() | s.other,
    "add_pupils": lambda s: s.group() | {"names": ["Mia", "Leo"]},
    "rename_pupil": lambda s: s.pupil() | {"name": "Mia B"},
    "new_login_code": Scene.pupil,
    "start_season": lambda s: s.group(s.bob) | {"rounds": 2},
    "end_round": lambda s: s.season() | {"round": 1},
    "cancel_season": Scene.season,
    "add_season_player": lambda s: s.season() | {"player_id": s.mum.id},
    "remove_season_player": lambda s: s.season() | s.other,
}


def everything():
    return {model.__name__: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}
