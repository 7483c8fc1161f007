"""What a release stored opens whole: the same answers, the same keys, and games that can be played to their end."""

import re
import subprocess
import time
from datetime import timedelta
from uuid import UUID

import httpx
import pytest
from django_otp.oath import totp

from players.names import generated
from tests.support.clients import Refused, refused
from tests.support.clock import when
from tests.support.services import Server, clean_environment, ohno_at
from tests.support.streams import follow
from tests.support.tables import play_out
from tests.upgrade import databases, story

pytestmark = pytest.mark.slow

ORIGIN = re.compile(r"http://127.0.0.1:\d+")
# For each reader, those whose typed names a release before 2.0.0 showed them, and who are strangers to them.
STRANGERS = {
    "mum": ["Zed", "Pest"],
    "zed": ["Mum"],
    "dad": ["Aunt", "Bully"],
    "aunt": ["Dad", "Bully"],
    "lily": ["Bully"],
    "bully": ["Lily"],
    "teacher": ["Gran 👵"],
}


@pytest.fixture(params=databases.KINDS)
def stored(request, release, tmp_path):
    with databases.copy_of(release, request.param, tmp_path) as (settings, told):
        # With the last sweep in the future there is no pause to give back, so even the deadlines must be the same.
        swept_at = f"{story.READ_AT + timedelta(hours=1):%Y-%m-%d %H:%M:%S}"
        databases.execute(settings, f"UPDATE base_heartbeat SET at = '{swept_at}' WHERE name = 'clocks'")
        yield settings, told


def as_far_as(then, now):
    """`now`, less the fields that have been added since, and with links on the port that the release had."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], value) for key, value in now.items() if key in then}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [as_far_as(*pair) for pair in zip(then, now, strict=True)]
    if isinstance(then, str) and isinstance(now, str) and (origin := ORIGIN.match(then)):
        return ORIGIN.sub(origin[0], now)
    if isinstance(then, str) and now == then.replace("Z", ".000000Z"):  # The same time, in the one shape.
        return then
    return now


def as_it_is_now_shown(then, reader, path):
    """A stranger has their made-up name, and the token that Dad made for Lily shows nobody of Aunt's household."""
    if isinstance(then, list):
        return [as_it_is_now_shown(each, reader, path) for each in then]
    if not isinstance(then, dict):
        return then
    if (reader, path) == ("lily", "me/standings"):
        return {**then, "items": [each for each in then["items"] if each["player"]["display_name"] != "Aunt"]}
    # What is about a child or a group also shows its other guardian, or who asks to join.
    is_tied = path.startswith(("groups", "me/children", "me/watchable")) and then.get("display_name") != "Bully"
    if then.get("display_name") in STRANGERS.get(reader, []) and not is_tied:
        return {**then, "display_name": generated.made_up(UUID(then["id"]))}
    return {key: as_it_is_now_shown(value, reader, path) for key, value in then.items()}


def less_new_alerts(now, then):
    kinds = {each["kind"] for each in then["items"]}
    return {**now, "items": [each for each in now["items"] if each["kind"] in kinds]}


def settled(answer):
    """An entry that has been dealt with is now read by itself, so the counts of unread ones may have fallen."""
    if isinstance(answer, dict):
        return {
            key: settled(value) for key, value in answer.items() if key not in ("read", "unread_notifications", "etag")
        }
    return [settled(each) for each in answer] if isinstance(answer, list) else answer


def finish(people, game):
    while True:
        try:
            return play_out(people, game)
        except Refused as refusal:
            assert refusal.code == "STALE_VERSION"  # A stored plan moved first.


def log_in_as_staff(server, now):
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as browser:
        page = browser.get("/admin/")
        code = f"{totp(bytes.fromhex(story.TOTP_KEY), t0=int(time.time() - now.timestamp())):06}"
        for fields in ({"username": story.STAFF, "password": story.PASSWORD}, {"code": code}):
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
            page = browser.post(page.url, data={**fields, "csrfmiddlewaretoken": token})
        return page


def test_a_released_database_is_migrated_gives_the_same_answers_and_plays_on(release, stored):
    settings, told = stored
    at = ohno_at(story.READ_AT)

    subprocess.run([*at, "migrate"], env=clean_environment(**settings), check=True, capture_output=True)

    with Server("--no-background", ohno=at, **settings) as server:
        people = story.cast(told, server)
        for name, answers in told["answers"].items():
            for path, answer in answers.items():
                then = as_it_is_now_shown(answer, name, path) if release.name.startswith("1.") else answer
                now = people[name].send("GET", f"/api/v1/{path}").json()
                now = as_far_as(then, less_new_alerts(now, then) if path == "me/alert-preferences" else now)
                assert settled(now) == settled(then), (name, path)
                if path == "notifications":
                    assert all(new["read"] >= old["read"] for new, old in zip(now["items"], then["items"], strict=True))
        if release.name == "1.0.0":
            with refused("INVALID_INPUT", "fetch everything again"):
                people["kit"].get_updates(after=told["cursor"])
        else:
            with follow(people["kit"], after=told["cursor"]) as updates:
                assert any((update["game"] or {}).get("id") == told["game_id"] for update in updates)
        assert "Open reports" in log_in_as_staff(server, when(people["mum"].get_meta()["server_time"])).text

    with Server(ohno=at, **settings) as server:
        people = story.cast(told, server, "graphql")
        for person in people.values():
            for game in person.list_games(status="ACTIVE")["items"]:
                if game["id"] == told.get("unfinished", {}).get("called_off_id"):
                    continue  # The background work is about to cancel it.
                seated = {seat["player"]["id"] for seat in game["seats"] if seat["player"]}
                assert finish([each for each in people.values() if each.id in seated], game)["status"] == "FINISHED"

        for gran in (people["gran"], people["gran"].using("rest")):
            assert (
                as_far_as(told["action"], gran.make_move(told["game_id"], **told["moved"])["action"]) == told["action"]
            )
            assert gran.create_game(**told["created"])["id"] == told["game_id"]
        assert "Traceback" not in server.log
        said = subprocess.run([*at, "doctor"], env=clean_environment(**settings), capture_output=True, text=True).stdout
        assert ("is up to date" in said, "Secret key" in said) == (True, False)

    assert subprocess.run([*at, "verify_games"], env=clean_environment(**settings)).returncode == 0
