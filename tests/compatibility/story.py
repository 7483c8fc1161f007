"""Filling a database through the API: a family, staff, and games in every state."""

import subprocess
from datetime import timedelta

from tests.support.clients import OverHttp, Person
from tests.support.clock import START
from tests.support.services import Server, clean_environment, ohno_at, wait_for
from tests.support.streams import follow
from tests.support.tables import USUAL, ask, play, play_out, play_turn, start

SETTINGS = {"OHNO_SANDBOX": 1, "OHNO_RATE_LIMITS": "off", "OHNO_SECRET_KEY": "the key of the pinned test databases"}
STAFF, PASSWORD, TOTP_KEY = "ada", "a long enough password", "3132333435363738393031323334353637383930"
WRITTEN_AT, READ_AT = START, START + timedelta(minutes=4)
_SECOND_FACTOR = f"""
from django_otp.plugins.otp_totp.models import TOTPDevice
from players.models import Account
TOTPDevice.objects.create(user=Account.objects.get(username="{STAFF}"), name="app", key="{TOTP_KEY}")
"""


def write(**where):
    """Gives what a later release is checked against: tokens, ids, requests that can be repeated, and answers."""
    settings = {**SETTINGS, **where}
    with Server(ohno=ohno_at(WRITTEN_AT - timedelta(days=15)), **settings) as server:
        gran = Person("rest", OverHttp(server.url)).guest("Gran 👵", birth_year=1951)
        expired = gran.create_game(seats=2)
        assert server.stop() == 0
    _add_staff(settings)
    with Server(ohno=ohno_at(WRITTEN_AT), **settings) as server:
        gran = gran.using(transport=OverHttp(server.url))
        wait_for(lambda: gran.get_game(expired)["status"] == "CANCELLED")
        people = _people(gran)
        with follow(people["kit"]) as updates:
            told = {"cursor": next(updates)["cursor"]}
        told |= _games(**people)
        wait_for(lambda: people["zed"].get_rating()["games"])
        assert server.stop() == 0
    told["people"] = {name: {"token": each.token, "id": each.id} for name, each in people.items()}
    with Server("--no-background", ohno=ohno_at(READ_AT), **settings) as server:
        told["answers"] = {name: _answers(each) for name, each in cast(told, server).items()}
        assert server.stop() == 0
    return told


def cast(told, server, style="rest"):
    return {name: Person(style, OverHttp(server.url), each["token"], each) for name, each in told["people"].items()}


def _add_staff(settings):
    for arguments in (["staff", STAFF, "--role", "admin"], ["shell", "--command", _SECOND_FACTOR]):
        command, environment = [*ohno_at(WRITTEN_AT), *arguments], clean_environment(**settings)
        subprocess.run(command, input=PASSWORD, text=True, env=environment, check=True, capture_output=True)


def _people(gran):
    mum, zed, pest, gone = (Person("rest", gran.transport).guest(name) for name in ("Mum", "Zed", "Pest", "Gone"))
    mum.start_email_login(email="mum@example.com")
    mum.confirm_email_login(email="mum@example.com", **mum.get_sandbox_email_code(email="mum@example.com"))
    mum.update_me(language="de", time_zone="Europe/Berlin", quiet_hours={"start": "21:00", "end": "08:00"})
    mum.set_alert_preferences(changes=[{"kind": "GAME_OVER", "channel": "EMAIL", "enabled": True}])
    kit = mum.signed_in(mum.add_child(display_name="Kit", birth_year=2024, allow_pushes=True))
    kit.register_push_address(channel="EXPO", token="ExponentPushToken[kit]")
    mum.set_child_consent(child_id=kit.id, kind="MAIL", agreed=True)
    gran.add_friend(friend_code=kit.get_friend_code()["code"])
    mum.approve_friend(child_id=kit.id, player_id=gran.id)
    mum.add_friend(friend_code=gran.get_friend_code()["code"])
    mum.block_player(player_id=pest.id)
    mum.report_player(player_id=pest.id, reason="BAD_NAME")
    start(gran, gone)
    gone.delete_me()
    return {"gran": gran, "mum": mum, "kit": kit, "zed": zed}


def _games(gran, mum, kit, zed):
    mum.rematch(play_out([mum, kit], start(mum, kit)))
    gran.leave_game(gran.create_game(seats=2))
    gran.create_game(seats=3, invite=[kit.id])
    for _ in range(2):
        mum.find_game(seats=2, turn_seconds=1800, rated=True)
        matched = zed.find_game(seats=2, turn_seconds=1800, rated=True)
        if not zed.list_games(status="FINISHED")["items"]:
            play_out([mum, zed], matched)
    zed.find_game(seats=4)

    with_bots = play_turn(kit, start(kit, bots=["EASY", "EXPERT"]))
    wait_for(lambda: (now := kit.get_game(with_bots))["my_turn"] or now["result"])
    of_three = start(gran, mum, kit)
    gran.expire_turn(of_three)
    mum.resign(of_three)

    created = {"seats": 2, "deck": USUAL, "idempotency_key": "a game"}
    game = gran.create_game(**created)
    kit.join_game(invite_code=game["invite_code"])
    moved = {"move": ask(1, "fox"), "expected_version": 3, "idempotency_key": "a move"}
    action = gran.make_move(game, **moved)["action"]
    play(gran, game, ask(1, "bear"))
    gran.set_plan(game, moves=[ask(1, "frog")])
    gran.react(game, emote="LOVE")
    gran.nudge(game)
    return {"game_id": game["id"], "created": created, "moved": moved, "action": action}


def _answers(person):
    paths = ["me", "me/account", "games", "notifications", "invitations", "friends", "blocks", "me/stats"]
    paths += ["me/head-to-head", "me/standings", "me/rating", "me/push-address", "me/devices", "me/children"]
    for game in person.list_games()["items"]:
        parts = ["actions", "recap", "record", "reactions"]
        paths += [f"games/{game['id']}", *(f"games/{game['id']}/{part}" for part in parts)]
    replies = {path: person.send("GET", f"/api/v1/{path}") for path in paths}
    return {path: reply.json() for path, reply in replies.items() if reply.status_code == 200}
