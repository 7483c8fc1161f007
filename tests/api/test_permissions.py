"""Every operation of both APIs, tried by each kind of person who should not get through it."""

from dataclasses import dataclass, replace

import graphql
import pytest
from django.db import transaction
from django.utils import timezone

from ohno_service.api.graphql.operations import CORE_SCHEMA
from players.accounts.models import Player
from tests.support.clients import NESTED, STREAMS, Refused, operations, twin
from tests.support.families import adult, child_of, device_of
from tests.support.groups import group_of, season_of
from tests.support.tables import ask, start

IN, NO_TOKEN, NO, HIDDEN = "let in", "UNAUTHENTICATED", "FORBIDDEN", "NOT_FOUND"


@dataclass(frozen=True)
class Access:
    """What each caller gets. Whatever an operation names by id belongs to the child's parent."""

    nobody: str = NO_TOKEN
    stranger: str = IN
    child: str = IN
    other_parent: str = IN
    suspended: str = NO


ANYONE = Access(nobody=IN, suspended=IN)
SIGNING_IN = Access(nobody=IN, child=NO)
PLAYERS = Access()
ADULTS = Access(child=NO)
SEATED = Access(stranger=HIDDEN, child=HIDDEN, other_parent=HIDDEN)
PARENT = Access(stranger=HIDDEN, child=NO, other_parent=HIDDEN)


def even_suspended(access):
    return replace(access, suspended=access.stranger)


NOBODY = "00000000-0000-0000-0000-000000000000"
CODE = {"email": "new@example.com", "code": "1"}

# Each operation, with any arguments that it needs besides the ids in its path.
WALK = {
    "get_meta": ANYONE,
    "get_web_push_key": ANYONE,
    "get_name_suggestions": ANYONE,
    "create_sign_in_nonce": ANYONE,
    "create_guest": (ANYONE, {"display_name": "Ann"}),
    "get_sandbox_email_code": (ANYONE, {"email": "new@example.com"}),
    "start_email_login": (SIGNING_IN, {"email": "new@example.com"}),
    "confirm_email_login": (SIGNING_IN, CODE),
    "sign_in_with_provider": (SIGNING_IN, {"provider": "GOOGLE", "id_token": "junk", "nonce": "n"}),
    "pair_device": (Access(nobody=IN), {"code": "1"}),
    # Myself
    "get_me": even_suspended(PLAYERS),
    "get_account": even_suspended(PLAYERS),
    "sign_out": even_suspended(PLAYERS),
    "update_me": (PLAYERS, {"language": "de"}),
    "start_vacation": (PLAYERS, {"until": "2030-03-05T12:00:00Z"}),
    "end_vacation": PLAYERS,
    "start_email_change": (ADULTS, {"email": "new@example.com"}),
    "confirm_email_change": (ADULTS, CODE),
    "stop_address_moves": even_suspended(PLAYERS),
    "describe_device": (PLAYERS, {"name": "Tablet"}),
    "create_my_pairing_code": ADULTS,
    "list_devices": even_suspended(ADULTS),
    "revoke_device": even_suspended(PARENT),
    "get_export": even_suspended(ADULTS),
    "list_consequences": (PLAYERS, {"action": "REMOVE_FRIEND", "player_id": NOBODY}),
    "delete_me": even_suspended(ADULTS),
    # Children
    "add_child": (ADULTS, {"display_name": "Kit"}),
    "list_children": even_suspended(ADULTS),
    "update_child": (PARENT, {"language": "de"}),
    "delete_child": even_suspended(PARENT),
    "get_child_export": even_suspended(PARENT),
    "get_child_overview": PARENT,
    "list_child_games": PARENT,
    "list_child_consents": even_suspended(PARENT),
    "set_child_consent": (even_suspended(PARENT), {"kind": "STRANGERS", "agreed": False}),
    "sign_in_child": PARENT,
    "create_pairing_code": PARENT,
    "create_guardian_code": (PARENT, {"email": "new@example.com"}),
    "accept_guardianship": (ADULTS, {"code": "1"}),
    "list_guardians": even_suspended(PARENT),
    "remove_guardian": even_suspended(PARENT),
    "set_child_alerts": (PARENT, {"game_ends": True}),
    # Watching, where nobody at the table has allowed it
    "list_watchable": PLAYERS,
    "get_watched_game": SEATED,
    "list_watched_actions": SEATED,
    "follow_watched_game": SEATED,
    "cheer": (SEATED, {"emote": "WOW"}),
    # Games
    "create_game": (PLAYERS, {"seats": 2}),
    "join_game": (PLAYERS, {"invite_code": "1"}),
    "list_games": PLAYERS,
    "get_home": PLAYERS,
    "follow_me": PLAYERS,
    "follow_game": SEATED,
    "get_game": SEATED,
    "start_game": SEATED,
    "leave_game": SEATED,
    "list_actions": SEATED,
    "get_record": SEATED,
    "get_recap": SEATED,
    "get_suggested_plan": SEATED,
    "get_updates": PLAYERS,
    "sync": PLAYERS,
    "get_hint": SEATED,
    "list_known_hands": SEATED,
    "make_move": (SEATED, {"move": ask(1, "fox"), "expected_version": 3}),
    "resign": SEATED,
    "set_plan": (SEATED, {"moves": []}),
    "return_to_game": SEATED,
    "give_time": SEATED,
    "mark_seen": (SEATED, {"version": 1}),
    "expire_turn": SEATED,
    # Meeting
    "invite_player": (SEATED, {"player_id": NOBODY}),
    "list_invitations": PLAYERS,
    "accept_invitation": SEATED,
    "decline_invitation": SEATED,
    "withdraw_invitation": SEATED,
    "renew_invite_code": SEATED,
    "remove_player": SEATED,
    "add_bot": (SEATED, {"level": "EASY"}),
    "find_game": (ADULTS, {"seats": 2}),
    "rematch": SEATED,
    # Friends and safety
    "get_friend_code": PLAYERS,
    "renew_friend_code": PLAYERS,
    "list_friends": PLAYERS,
    "add_friend": (PLAYERS, {"friend_code": "1"}),
    "remove_friend": PLAYERS,
    "approve_friend": PARENT,
    "resign_for_child": PARENT,
    "react": (SEATED, {"emote": "HELLO"}),
    "list_reactions": SEATED,
    "set_muted": (SEATED, {"muted": True}),
    "nudge": SEATED,
    "block_player": (PLAYERS, {"player_id": NOBODY}),
    "list_blocks": PLAYERS,
    "unblock_player": ADULTS,
    "report_player": (PLAYERS, {"player_id": NOBODY, "reason": "OTHER"}),
    # Results
    "get_stats": PLAYERS,
    "list_head_to_head": PLAYERS,
    "list_standings": PLAYERS,
    "get_rating": PLAYERS,
    "set_listed": (PLAYERS, {"listed": False}),
    "list_leaderboard": PLAYERS,
    "list_stickers": PLAYERS,
    # Groups, where the child is not a member
    "create_group": (ADULTS, {"name": "Club"}),
    "list_groups": even_suspended(PLAYERS),
    "get_group_preview": (ADULTS, {"code": "1"}),
    "join_group": (ADULTS, {"code": "1"}),
    "read_register": (ADULTS, {"text": "Mia"}),
    **dict.fromkeys(["get_group", "update_group", "delete_group", "list_group_members", "approve_member"], SEATED),
    "set_member_role": (SEATED, {"role": "ORGANISER"}),
    "remove_member": even_suspended(SEATED),
    "add_pupils": (SEATED, {"names": ["Mia"]}),
    "rename_pupil": (SEATED, {"name": "Mia"}),
    **dict.fromkeys(["list_login_cards", "new_login_code", "list_group_seasons", "list_season_tables"], SEATED),
    "start_season": (SEATED, {"rounds": 1}),
    "end_round": (SEATED, {"round": 1}),
    **dict.fromkeys(
        ["get_season", "follow_season", "cancel_season", "add_season_player", "remove_season_player"], SEATED
    ),
    # Notifications
    "list_notifications": PLAYERS,
    "mark_notifications_read": PLAYERS,
    "get_push_address": PLAYERS,
    "register_push_address": (PLAYERS, {"channel": "EXPO", "token": "ExponentPushToken[a]"}),
    "remove_push_address": PLAYERS,
    "list_alert_preferences": PLAYERS,
    "set_alert_preferences": (PLAYERS, {"changes": []}),
    "list_sandbox_outbox": PLAYERS,
}


@pytest.mark.once
def test_the_walk_knows_every_route_and_every_graphql_field_that_runs_code():
    """Root fields are the routes' twins, which the test of the schemas sees to."""
    roots = (CORE_SCHEMA.query_type, CORE_SCHEMA.mutation_type, CORE_SCHEMA.subscription_type)
    nested = {
        name
        for named in CORE_SCHEMA.type_map.values()
        if graphql.is_object_type(named) and named not in roots and not graphql.is_introspection_type(named)
        for name, field in named.fields.items()
        if field.extensions["strawberry-definition"].base_resolver
    }

    assert set(WALK) == set(operations())
    assert nested == {field for _, _, field in NESTED.values()} | {"player"}  # `Me.player` only copies.


@pytest.mark.parametrize("who", vars(PLAYERS))
def test_each_caller_gets_exactly_as_far_as_they_should(clock, api, mum, kit, bob, settings, who):
    settings.SIGN_IN_PROVIDERS = {"GOOGLE": {"keys_url": "http://127.0.0.1/unused", "client_ids": [], "issuers": []}}
    ids = {"game_id": start(mum, bob)["id"], "child_id": kit.id, "device_id": device_of(mum, kit)["id"]}
    invitation = mum.invite_player(mum.create_game(seats=2), player_id=bob.id)
    ids |= {"player_id": bob.id, "invitation_id": invitation["id"]}
    season = season_of(mum, group := group_of(mum, bob))
    ids |= {"group_id": group["id"], "season_id": season["id"]}
    caller = {"nobody": api, "child": kit}.get(who) or adult(api, "Dad")
    if who == "other_parent":
        child_of(caller)
    if who == "suspended":
        Player.objects.filter(id=caller.id).update(suspended_at=timezone.now())

    wrong = {}
    for name, access, arguments in steps(kit):
        wanted = getattr(access, who)
        if name in STREAMS and (api.style == "graphql" or wanted == IN):
            continue  # These need a real server, where the tests of streams try them.
        in_path = {key: value for key, value in ids.items() if f"{{{key}}}" in operations()[name][1]}
        got = attempt(getattr(caller, name), {**in_path, **arguments})
        if got != wanted and (wanted != IN or got in (NO_TOKEN, NO, "INTERNAL", "MALFORMED")):
            wrong[name] = f"{got}, not {wanted}"
    assert wrong == {}


def steps(child):
    """An operation that can also act for a child is tried that way too."""
    roots = CORE_SCHEMA.query_type.fields | CORE_SCHEMA.mutation_type.fields
    for name, row in WALK.items():
        access, arguments = row if isinstance(row, tuple) else (row, {})
        yield name, access, arguments
        if "{child_id}" not in operations()[name][1] and twin(name) in roots and "childId" in roots[twin(name)].args:
            yield name, PARENT, {**arguments, "child_id": child.id}


def attempt(call, arguments):
    """Each starts from the same database, since some delete the caller."""
    before = transaction.savepoint()
    try:
        call(**arguments)
    except Refused as refusal:
        return refusal.code
    finally:
        transaction.savepoint_rollback(before)
    return IN
