"""Invitations, hosting, matchmaking and rematches."""

import pytest
from django.core.management import call_command

from ohno_service.flows import erase
from tests.support.clients import refused
from tests.support.clock import sweep, when
from tests.support.people import allow, befriend, child_of, forbid
from tests.support.tables import kinds, start


def invitations(person):
    return person.list_invitations()["items"]


def seated(game):
    return {seat["bot"] or seat["player"]["id"] for seat in game["seats"]}


def test_an_invitation_waits_for_whoever_is_offline_until_its_stated_expiry(ann, bob, cat, clock):
    befriend(ann, bob)
    befriend(ann, cat)
    game = ann.create_game(seats=3, invite=[bob.id, cat.id])
    clock.run(days=2)

    (mine,) = invitations(bob)
    assert (mine["inviter"]["id"], mine["game_id"], kinds(bob).count("INVITED")) == (ann.id, game["id"], 1)
    joined = bob.accept_invitation(invitation_id=mine["id"])
    assert bob.accept_invitation(invitation_id=mine["id"]) == joined
    assert (seated(joined), invitations(bob)) == ({ann.id, bob.id}, [])

    (late,) = invitations(cat)
    clock.run(to=when(late["expires_at"]))
    assert invitations(cat) == []
    with refused("GAME_NOT_ACTIVE"):
        cat.accept_invitation(invitation_id=late["id"])


def test_an_invitation_can_be_declined_or_withdrawn_but_not_by_others(ann, bob, cat):
    befriend(ann, bob)
    game = ann.create_game(seats=2)

    for person, close in ((bob, "decline_invitation"), (ann, "withdraw_invitation")):
        sent = {"invitation_id": ann.invite_player(game, player_id=bob.id)["id"]}
        for call in (getattr(cat, close), cat.accept_invitation):
            with refused("NOT_FOUND"):
                call(**sent)
        getattr(person, close)(**sent)
        assert invitations(ann) == invitations(bob) == []
        with refused("NOT_FOUND", "no longer open"):
            bob.accept_invitation(**sent)
    assert kinds(bob).count("INVITED") == 2


def test_only_friends_family_and_recent_opponents_can_be_invited(ann, bob, cat, clock):
    ann.resign(start(ann, bob))
    kid = child_of(ann)

    assert ann.create_game(seats=3, invite=[bob.id, kid.id])["status"] == "WAITING"
    with refused("FORBIDDEN", "share the code"):
        ann.create_game(seats=2, invite=[cat.id])
    assert len(ann.list_games(status="WAITING")["items"]) == 1
    clock.run(days=91)
    with refused("FORBIDDEN"):
        ann.invite_player(ann.create_game(seats=2), player_id=bob.id)


def test_the_host_can_renew_the_code_remove_someone_and_add_a_bot(ann, bob, cat):
    game = ann.create_game(seats=3)
    bob.join_game(invite_code=game["invite_code"])
    for call, arguments in ((bob.renew_invite_code, {}), (bob.add_bot, {"level": "EASY"})):
        with refused("FORBIDDEN", "host"):
            call(game, **arguments)

    assert seated(ann.remove_player(game, player_id=bob.id)) == {ann.id}
    with refused("FORBIDDEN"):
        bob.join_game(invite_code=game["invite_code"])
    renewed = ann.renew_invite_code(game)
    with refused("NOT_FOUND"):
        cat.join_game(invite_code=game["invite_code"])
    cat.join_game(invite_code=renewed["invite_url"].rpartition("/join/")[2])

    dealt = ann.add_bot(game, level="EXPERT")
    assert (dealt["status"], seated(dealt)) == ("ACTIVE", {ann.id, cat.id, "EXPERT"})
    with refused("GAME_NOT_ACTIVE"):
        ann.remove_player(game, player_id=cat.id)


def test_seekers_are_matched_by_size_and_pace_and_asking_twice_gives_the_same_game(ann, bob, cat):
    waiting = ann.find_game(seats=2, turn_seconds=3600)

    assert (waiting["status"], waiting["invite_code"], waiting["host_id"]) == ("WAITING", None, None)
    assert ann.find_game(seats=2, turn_seconds=3600)["id"] == waiting["id"]
    for other in ({"seats": 3, "turn_seconds": 3600}, {"seats": 2}, {"seats": 2, "turn_seconds": 3600, "rated": True}):
        assert bob.find_game(**other)["id"] != waiting["id"]
    matched = cat.find_game(seats=2, turn_seconds=3600)
    assert (matched["id"], matched["status"]) == (waiting["id"], "ACTIVE")


def test_leaving_a_match_cancels_nobody_elses_wait(api, ann, bob, cat):
    game = ann.find_game(seats=3)
    bob.find_game(seats=3)
    with refused("FORBIDDEN"):
        ann.start_game(game)

    ann.leave_game(game)
    cat.find_game(seats=3)

    assert api.guest().find_game(seats=3)["id"] == game["id"]
    assert bob.get_game(game)["status"] == "ACTIVE"
    assert ann.leave_game(ann.find_game(seats=3))["status"] == "CANCELLED"


def test_a_seeker_gets_bots_after_the_wait_that_they_chose(ann, bob, clock):
    game = ann.find_game(seats=4, bots_after_seconds=120)
    bob.find_game(seats=4)

    clock.run(seconds=119)
    assert ann.get_game(game)["status"] == "WAITING"
    clock.run(seconds=1)
    assert [seat["bot"] for seat in ann.get_game(game)["seats"]] == [None, None, "NORMAL", "NORMAL"]
    assert ann.find_game(seats=2, bots_after_seconds=0)["status"] == "ACTIVE"


def test_a_wish_for_bots_leaves_with_its_seeker(ann, bob, clock):
    game = ann.find_game(seats=3, bots_after_seconds=60)
    bob.find_game(seats=3)
    ann.leave_game(game)

    clock.run(hours=1)

    assert bob.get_game(game)["status"] == "WAITING"


@pytest.mark.parametrize(
    "asked",
    [{"seats": 6}, {"seats": 2, "bots_after_seconds": -1}, {"seats": 2, "rated": True, "bots_after_seconds": 5}],
    ids=str,
)
def test_a_bad_search_is_refused(ann, asked):
    with refused("INVALID_INPUT"):
        ann.find_game(**asked)
    assert ann.list_games()["items"] == []


def test_strangers_sit_in_random_order(api):
    old, young = api.guest("Old", birth_year=1950), api.guest("Young", birth_year=2000)
    first_seats = set()

    for _ in range(40):  # One chance in 2**39 of failing by luck.
        old.find_game(seats=2)
        first_seats.add(young.find_game(seats=2)["my_seat"])
        if len(first_seats) == 2:
            break
    assert first_seats == {0, 1}


def test_a_child_meets_strangers_only_while_the_parent_allows_it(api, ann, bob):
    kid = child_of(ann)
    for minor in (kid, api.guest("Young guest", birth_year=2024)):
        with refused("FORBIDDEN", "invite code"):
            minor.find_game(seats=2)

    allow(kid, "STRANGERS")
    kid.find_game(seats=2)
    met = bob.resign(bob.find_game(seats=2))
    waiting = kid.find_game(seats=2)
    forbid(kid, "STRANGERS")

    assert seated(bob.find_game(seats=2)) == {bob.id}
    with refused("NOT_FOUND"):
        kid.get_game(waiting)
    with refused("FORBIDDEN"):
        bob.create_game(seats=2, invite=[kid.id])
    with refused("FORBIDDEN"):
        bob.rematch(met)


def test_everyone_who_asks_gets_the_same_rematch_which_is_dealt_when_all_have_asked(ann, bob, cat):
    old = start(ann, bob, cat, bots=["EASY"], turn_seconds=600, rules={"any_set_plays_again": False})
    with refused("GAME_NOT_OVER"):
        ann.rematch(old)
    for person in (ann, bob, cat):
        person.resign(old)

    new = bob.rematch(old)
    assert (new["status"], bob.rematch(old), ann.get_game(old)["rematch_id"]) == ("WAITING", new, new["id"])
    assert ann.rematch(old)["status"] == "WAITING"
    (invited,) = invitations(cat)
    dealt = cat.accept_invitation(invitation_id=invited["id"])

    assert (dealt["id"], dealt["status"], invited["is_rematch"]) == (new["id"], "ACTIVE", True)
    assert (dealt["turn_seconds"], dealt["rules"], seated(dealt)) == (600, old["rules"], seated(old))
    assert ann.rematch(old)["id"] == new["id"]
    call_command("verify_games")


def test_a_rematch_against_bots_is_dealt_at_once(ann):
    assert ann.rematch(ann.resign(start(ann, bots=["NORMAL"])))["status"] == "ACTIVE"


@pytest.mark.parametrize("when_gone", ["deleted before", "deleted after", "declines", "blocks"])
def test_a_rematch_goes_ahead_without_someone_who_cannot_play(ann, bob, cat, clock, when_gone):
    old = start(ann, bob, cat)
    bob.resign(old)
    cat.resign(old)
    if when_gone == "deleted before":
        erase.delete_player(cat.id, now=clock.now)

    ann.rematch(old)
    new = bob.rematch(old)
    if when_gone == "deleted after":
        erase.delete_player(cat.id, now=clock.now)
    elif when_gone == "declines":
        cat.decline_invitation(invitation_id=invitations(cat)[0]["id"])
    elif when_gone == "blocks":
        cat.block_player(player_id=ann.id)
    sweep()

    new = ann.get_game(new)
    assert (new["status"], seated(new)) == ("ACTIVE", {ann.id, bob.id})


def test_a_rematch_that_nobody_wants_is_cancelled_and_can_be_asked_for_afresh(ann, bob):
    old = ann.resign(start(ann, bob))
    first = ann.rematch(old)

    bob.decline_invitation(invitation_id=invitations(bob)[0]["id"])

    assert ann.get_game(first)["status"] == "CANCELLED"
    assert bob.rematch(old)["id"] == ann.rematch(old)["id"] != first["id"]


def test_an_invite_link_has_a_landing_page_that_tells_nothing_about_the_game(client, db):
    page = client.get("/join/abcd-efgo").content.decode()

    assert 'href="/#/join/ABCDEFG0"' in page
    assert client.get("/join/<b>").status_code == 404


def test_the_files_for_app_links_come_from_settings(client, settings):
    paths = ["/.well-known/apple-app-site-association", "/.well-known/assetlinks.json"]
    assert [client.get(path).status_code for path in paths] == [404, 404]
    settings.IOS_APP_IDS, settings.ANDROID_PACKAGE = ["TEAM.com.example.ohno"], "com.example.ohno"
    settings.ANDROID_FINGERPRINTS = ["AB:CD"]

    apple, (android,) = (client.get(path).json() for path in paths)

    claimed = ["/join/*", "/account", "/family/*", "/friends", "/games/*", "/groups/*", "/inbox"]
    claimed += ["/invitations/*", "/watch/*"]
    components = [{"/": path} for path in claimed]
    assert apple["applinks"]["details"] == [{"appIDs": ["TEAM.com.example.ohno"], "components": components}]
    assert {client.get(path.replace("*", "x")).status_code for path in claimed[1:]} == {200}
    assert android["target"]["sha256_cert_fingerprints"] == ["AB:CD"]
