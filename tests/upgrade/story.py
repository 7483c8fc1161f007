"""Filling a database through the API: families, a class, a studio, staff, and games in every state."""

import subprocess
from datetime import timedelta

from tests.support.clients import OverHttp, Person
from tests.support.clock import START
from tests.support.families import add_guardian, adult_at, child_of
from tests.support.groups import group_of, let_in, pupils_of, read, running_game, season_of, tables
from tests.support.services import Server, clean_environment, ohno_at, wait_for
from tests.support.streams import follow
from tests.support.studio import Receiver, Studio
from tests.support.tables import USUAL, ask, kinds, play, play_out, play_turn, start

SETTINGS = {
    "OHNO_SANDBOX": 1,
    "OHNO_RATE_LIMITS": "off",
    "OHNO_SECRET_KEY": "the key of the pinned test databases",
    "OHNO_WEBHOOK_PRIVATE_HOSTS": "127.0.0.1",
}
STAFF, PASSWORD, TOTP_KEY = "ada", "a long enough password", "3132333435363738393031323334353637383930"
WRITTEN_AT, READ_AT = START, START + timedelta(minutes=4)
_SECOND_FACTOR = f"""
from django_otp.plugins.otp_totp.models import TOTPDevice
from django.contrib.auth import get_user_model
TOTPDevice.objects.create(user=get_user_model().objects.get(username="{STAFF}"), name="app", key="{TOTP_KEY}")
"""
_PACKED = """
from django.db import connection
with connection.cursor() as cursor:
    cursor.execute("SELECT log FROM games_archive")
    print(*sorted(bytes(log)[0] for (log,) in cursor.fetchall()))
"""
_ADDRESS_MOVE = """
from uuid import UUID
from django.db.transaction import atomic
from django.utils.timezone import now
from ohno_service.flows.address_moves import services
with atomic():
    services.start(UUID("{}"), "new.teacher@example.com", now=now())
"""
# Every kind of alert that release 1.2.0 had.
OLDER_ALERTS = (
    *("GAME_STARTED", "YOUR_TURN", "TURN_REMINDER", "TURN_MISSED", "GAME_OVER", "SEAT_AWAY", "GAME_EXPIRING"),
    *("OPPONENT_LEFT", "INVITED", "NUDGED", "FRIEND_REQUEST", "FRIEND_ACCEPTED", "INVITATION_DECLINED"),
    *("REMOVED_FROM_LOBBY", "APPROVAL_NEEDED"),
)


def write(**where):
    """Tell the story on real servers, and return what a later release is checked against.

    That is each person's token, the ids and secrets that a test needs, and the answers that the API gave.
    """
    settings = {**SETTINGS, **where}
    with Server(ohno=ohno_at(WRITTEN_AT - timedelta(days=15)), **settings) as server:
        gran = Person("rest", OverHttp(server.url)).guest("Gran 👵", birth_year=1951)
        expired = gran.create_game(seats=2)
        old = gran.guest("Old hand")
        assert server.stop() == 0
    told = {"packed": _packed_games(gran, old, settings)}
    _add_staff(settings)
    with _later(WRITTEN_AT, settings) as server:
        gran, studio = gran.using(transport=OverHttp(server.url)), Studio.at(server)
        wait_for(lambda: gran.get_game(expired)["status"] == "CANCELLED")
        people = _people(gran)
        with follow(people["kit"]) as updates:
            told["cursor"] = next(updates)["cursor"]
        told |= _games(**people)
        wait_for(lambda: people["zed"].get_rating()["games"])
        people["old"] = old
        told["family"] = _second_guardian(gran, people)
        told["school"] = _school(gran, people)
        told["studio"] = _studio(studio, people)
        told["studio_family"] = _studio_family(studio, people)
        told["ended_tokens"] = _ended_tokens(gran)
        _alerts(people)
        _run(settings, "shell", "--command", _ADDRESS_MOVE.format(people["teacher"].id))
        assert server.stop() == 0
    told["people"] = {name: {"token": each.token, "id": each.id} for name, each in people.items()}
    with Server("--no-background", ohno=ohno_at(READ_AT), **settings) as server:
        told["unfinished"] = _unfinished_work(studio_of(told, server), cast(told, server))
        told["service_id"] = cast(told, server)["gran"].get_meta()["service_id"]
        told["answers"] = {name: _answers(each) for name, each in cast(told, server).items()}
        assert server.stop() == 0
    return told


def cast(told, server, style="rest"):
    return {name: Person(style, OverHttp(server.url), each["token"], each) for name, each in told["people"].items()}


def studio_of(told, server):
    return Studio("rest", OverHttp(server.url), told["studio"]["key"])


def stickers(person):
    return {each["sticker"] for each in person.list_stickers()["items"] if each["earned_at"]}


def _run(settings, *arguments):
    command, environment = [*ohno_at(WRITTEN_AT), *arguments], clean_environment(**settings)
    return subprocess.run(command, input=PASSWORD, text=True, env=environment, check=True, capture_output=True).stdout


def _later(at, settings):
    """Return a server that starts at this time, and does not give the days since the last one back as an outage."""
    _run(settings, "shell", "--command", "Heartbeat.objects.all().delete()")
    return Server(ohno=ohno_at(at), **settings)


def _add_staff(settings):
    _run(settings, "staff", STAFF, "--role", "admin")
    _run(settings, "shell", "--command", _SECOND_FACTOR)


def _packed_games(gran, old, settings):
    """Play a game and have it packed, in the format that this release writes."""
    with _later(WRITTEN_AT - timedelta(days=14), settings) as server:
        pair = [each.using(transport=OverHttp(server.url)) for each in (old, gran)]
        game = play_out(pair, start(*pair))
        assert server.stop() == 0
    with _later(WRITTEN_AT - timedelta(days=12), {**settings, "OHNO_ARCHIVE_AFTER_DAYS": 1}) as server:
        (number,) = wait_for(lambda: _formats(settings))
        assert server.stop() == 0
    return [{"game_id": game["id"], "format": number}]


def _formats(settings):
    return [int(word) for word in _run(settings, "shell", "--verbosity=0", "--command", _PACKED).split()]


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
    mum.rematch(play_out([mum, kit], start(mum, kit, rules={"quick": True})))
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


def _second_guardian(anyone, people):
    """Dad adds Lily, and Aunt becomes her second guardian. He allows strangers, and she says no."""
    dad, aunt, bully = adult_at(anyone, "Dad"), adult_at(anyone, "Aunt"), anyone.guest("Bully")
    lily = child_of(dad, "Lily", birth_year=2022)
    add_guardian(dad, lily, aunt)
    dad.set_child_consent(child_id=lily.id, kind="STRANGERS", agreed=True)
    aunt.set_child_consent(child_id=lily.id, kind="STRANGERS", agreed=False)
    aunt.set_child_consent(child_id=lily.id, kind="WATCHERS", agreed=True)
    aunt.set_child_alerts(child_id=lily.id, game_ends=True)
    lily.resign(start(bully, lily))
    aunt.block_player(player_id=bully.id, child_id=lily.id)
    watched = start(dad, lily)
    cheer = aunt.cheer(watched, emote="WOW")
    people |= {"dad": dad, "aunt": aunt, "lily": lily, "bully": bully}
    return {"watched_id": watched["id"], "cheer": cheer}


def _school(anyone, people):
    """A class has finished one season, and is in the first of the two rounds of a quick one."""
    teacher = adult_at(anyone, "Teacher")
    group = teacher.create_group(name="Class 2b")
    pia, pat = pupils_of(teacher, group, "Pia", "Pat")
    let_in(teacher, group, people["lily"], by=people["dad"])
    people["gran"].join_group(code=group["join_code"])  # Nobody approves this request.
    finished = season_of(teacher, group, pia, pat, rounds=1)
    play_out([pia, pat], wait_for(lambda: tables(teacher, finished))[0])
    wait_for(lambda: read(teacher, finished)["status"] == "FINISHED")
    wait_for(lambda: "FIRST_GAME" in stickers(pia) & stickers(pat))
    running = season_of(teacher, group, pia, pat, turn_seconds=86400, round_seconds=3 * 86400, rules={"quick": True})
    wait_for(lambda: tables(teacher, running))
    for pupil in (pia, pat):
        play_turn(pupil, running_game(pupil))
    people |= {"teacher": teacher, "pia": pia, "pat": pat}
    return {"group_id": group["id"], "finished_id": finished["id"], "running_id": running["id"], "card": pia.card}


def _studio(studio, people):
    """A studio has a user, and a webhook whose receiver refuses the one event that is posted to it."""
    people["user"] = studio.user(people["gran"], "user-1", display_name="Uma", app_data={"theme": "sea"})
    wait_for(lambda: any(each["data"].get("external_id") == "user-1" for each in studio.events("player.created")))
    with Receiver() as receiver:
        receiver.replies = [500] * 100
        webhook = studio.hook(receiver, types=["player.created"])
        studio.put("user-2")
        unsent = wait_for(lambda: receiver.events)[0]
    return {"key": studio.token, "webhook": webhook, "unsent": unsent, "events": studio.events()}


def _studio_family(studio, people):
    """A studio's user has an address and a purchase. She is told that a game waits for Max, but never for Mia."""
    fields = {"display_name": "Eve", "email": "eve@example.com", "family_data": {"themes": {"sea": True}}}
    eve = studio.user(people["gran"], "parent-1", **fields)
    max_, mia = child_of(eve, "Max"), child_of(eve, "Mia")
    eve.set_child_alerts(child_id=mia.id, turns=False)
    game = start(max_, mia)
    mia.nudge(game)
    wait_for(lambda: "CHILD_WAITED_FOR" in kinds(eve))
    people |= {"eve": eve, "max": max_, "mia": mia}
    return {"game_id": game["id"]}


def _ended_tokens(anyone):
    """Return a token for each reason that makes an app give it up."""
    left, deleted = anyone.guest("Left"), anyone.guest("Deleted")
    left.sign_out()
    deleted.delete_me()
    return {"SIGNED_OUT": left.token, "PLAYER_DELETED": deleted.token}


def _alerts(people):
    """Dad switches three alerts by name, Aunt all but one, and Teacher every one that release 1.2.0 had by name."""
    named = [("YOUR_TURN", "EXPO", False), ("GUARDIANS_CHANGED", "EMAIL", False), ("NUDGED", "EMAIL", True)]
    changes = {
        "dad": [{"kind": kind, "channel": channel, "enabled": enabled} for kind, channel, enabled in named],
        "aunt": [{"enabled": False}, {"kind": "CHILD_GAME_OVER", "enabled": True}, {"kind": "INVITED"}],
        "teacher": [{"kind": kind, "channel": "EXPO", "enabled": False} for kind in OLDER_ALERTS],
    }
    for name, each in changes.items():
        people[name].set_alert_preferences(changes=each)


def _unfinished_work(studio, people):
    """Make writes while no background work runs, so that what must follow them is still to do."""
    studio.put("user-3")
    dad, aunt = people["dad"], people["aunt"]
    club = group_of(dad, aunt)
    season = season_of(dad, club, dad, aunt)
    (table,) = tables(dad, season)
    dad.delete_group(group_id=club["id"])
    return {"called_off_id": table["id"]}


def _answers(person):
    paths = ["me", "me/account", "games", "notifications", "invitations", "friends", "blocks", "me/stats"]
    paths += ["me/head-to-head", "me/standings", "me/rating", "me/push-address", "me/devices", "me/children"]
    paths += ["me/alert-preferences", "me/stickers", "me/watchable", "groups"]
    for game in _items(person, "games"):
        paths += _under(f"games/{game['id']}", "actions", "recap", "record", "reactions")
    for child in (each["player"]["id"] for each in _items(person, "me/children")):
        paths += [*_under(f"me/children/{child}", "guardians", "consents", "games"), f"blocks?child_id={child}"]
    for group in _items(person, "groups"):
        paths += _under(f"groups/{group['id']}", "members", "pupils", "seasons")
        for season in _items(person, f"groups/{group['id']}/seasons"):
            paths += _under(f"seasons/{season['id']}", "tables")
    replies = {path: person.send("GET", f"/api/v1/{path}") for path in paths}
    return {path: reply.json() for path, reply in replies.items() if reply.status_code == 200}


def _items(person, path):
    """Return a list's first page, which is empty if this person may not read it."""
    return person.send("GET", f"/api/v1/{path}").json().get("items", [])


def _under(path, *parts):
    return [path, *(f"{path}/{part}" for part in parts)]
