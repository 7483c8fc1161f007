"""Each thing in a release's story goes on working once `ohno serve` has migrated its database.

The tests of one database share a server, and use only the API, so they hold however the rows are stored.
"""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from standardwebhooks import Webhook
from time_machine import travel

from tests.support.clients import Person, refused
from tests.support.families import child_of
from tests.support.groups import members, read, running_game, tables
from tests.support.services import Server, ohno_at, wait_for
from tests.support.studio import Receiver
from tests.support.tables import actions, kinds, play_out, play_turn
from tests.upgrade import databases, story
from tests.upgrade.releases import RELEASES

pytestmark = pytest.mark.slow

# The stories of the first three releases have no guardians, groups or studio.
WITH_THE_WHOLE_STORY = RELEASES[3:]


@pytest.fixture(scope="module", params=WITH_THE_WHOLE_STORY, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module", params=databases.KINDS)
def town(request, release, tmp_path_factory):
    """The story's people by name, with `told`, the `studio`, and the `receiver` of its webhook."""
    with ExitStack() as stack:
        settings, told = stack.enter_context(databases.copy_of(release, request.param, tmp_path_factory.mktemp("data")))
        receiver = stack.enter_context(Receiver())
        databases.execute(settings, f"UPDATE studio_webhook SET url = '{receiver.url}'")
        server = stack.enter_context(Server(ohno=ohno_at(story.READ_AT), **settings))
        yield SimpleNamespace(
            **story.cast(told, server), told=told, studio=story.studio_of(told, server), receiver=receiver
        )
        assert "Traceback" not in server.log


def child_as_seen_by(guardian, child):
    return next(each for each in guardian.list_children()["items"] if each["player"]["id"] == child.id)


def guardians(reader, child):
    return [(each["player"]["id"], each["first"]) for each in child_as_seen_by(reader, child)["guardians"]]


def test_the_second_guardians_no_holds_until_she_says_yes(town):
    strangers = {"child_id": town.lily.id, "kind": "STRANGERS"}
    assert guardians(town.aunt, town.lily) == [(town.dad.id, True), (town.aunt.id, False)]
    with refused("FORBIDDEN"):
        town.lily.find_game(seats=3)

    assert not town.dad.set_child_consent(**strangers, agreed=True)["may_meet_strangers"]
    assert town.aunt.set_child_consent(**strangers, agreed=True)["may_meet_strangers"]


def test_a_consent_that_an_only_guardian_gave_can_be_withdrawn_and_given_again(town):
    mail = {"child_id": town.kit.id, "kind": "MAIL"}
    assert guardians(town.mum, town.kit) == [(town.mum.id, True)]
    assert child_as_seen_by(town.mum, town.kit)["mail_reminders"]

    assert not town.mum.set_child_consent(**mail, agreed=False)["mail_reminders"]
    assert town.mum.set_child_consent(**mail, agreed=True)["mail_reminders"]


def test_the_block_that_was_made_for_the_child_holds(town):
    lobby = town.lily.create_game(seats=2)

    with refused("FORBIDDEN"):
        town.bully.join_game(invite_code=lobby["invite_code"])
    assert [each["id"] for each in town.dad.list_blocks(child_id=town.lily.id)["items"]] == [town.bully.id]


def test_the_cheer_waits_for_the_child_and_the_watcher_is_told_of_the_end(town):
    game, cheer = town.told["family"]["watched_id"], town.told["family"]["cheer"]
    told_before = kinds(town.aunt).count("CHILD_GAME_OVER")
    assert town.lily.get_home()["unseen_cheers"] == [cheer]
    assert town.aunt.cheer(game, emote="LOVE")["id"] != cheer["id"]

    play_out([town.dad, town.lily], game)

    assert town.aunt.get_watched_game(game)["status"] == "FINISHED"
    wait_for(lambda: kinds(town.aunt).count("CHILD_GAME_OVER") == told_before + 1)


def test_the_pupils_card_signs_in(town):
    listed = town.teacher.list_group_members(group_id=town.told["school"]["group_id"])["items"]
    assert all(each["signed_in"] for each in listed)

    signed_in = Person("rest", town.zed.transport).pair_device(code=town.told["school"]["card"])

    assert town.zed.signed_in(signed_in).get_me()["id"] == town.pia.id


def test_the_request_to_join_the_class_can_be_approved(town):
    group = {"id": town.told["school"]["group_id"]}

    town.teacher.approve_member(group_id=group["id"], player_id=town.gran.id)

    assert set(members(town.gran, group)) == {"Teacher", "Pia", "Pat", "Lily", "Gran 👵"}


def test_the_finished_season_keeps_its_standings_and_gives_its_sticker(town):
    season = {"id": town.told["school"]["finished_id"]}

    then = town.told["answers"]["teacher"][f"seasons/{season['id']}"]["standings"]

    for line, old_line in zip(read(town.teacher, season)["standings"], then, strict=True):
        assert line.items() >= old_line.items()
    wait_for(lambda: {"FIRST_GAME", "FINISHED_SEASON"} <= story.stickers(town.pia) & story.stickers(town.pat))


def test_the_running_season_plays_on_to_its_end(town):
    season = {"id": town.told["school"]["running_id"]}
    was_quick = town.told["answers"]["teacher"][f"seasons/{season['id']}"].get("rules", {}).get("quick", False)

    for _ in range(2):
        wait_for(lambda: town.pia.list_games(status="ACTIVE")["items"])
        game = running_game(town.pia)
        assert [each["id"] for each in tables(town.teacher, season)] == [game["id"]]
        assert game["rules"]["quick"] == was_quick
        play_out([town.pia, town.pat], game)

    wait_for(lambda: read(town.teacher, season)["status"] == "FINISHED")
    assert [each["games"] for each in read(town.teacher, season)["standings"]] == [2, 2]


def test_the_game_of_a_group_that_had_just_closed_is_called_off(town):
    game = town.told["unfinished"]["called_off_id"]

    wait_for(lambda: town.dad.get_game(game)["status"] != "ACTIVE")

    assert town.dad.get_game(game)["cancel_reason"] == "CALLED_OFF"


def test_the_server_key_reads_the_old_events_and_signs_its_user_in(town):
    before = town.told["studio"]["events"]

    assert town.studio.events()[: len(before)] == before
    me = town.studio.user(town.zed, "user-1").get_me()
    assert (me["id"], me["app_data"]) == (town.user.id, {"theme": "sea"})


def test_the_unsent_events_are_posted_and_signed_with_the_old_secret(town):
    unsent, secret = town.told["studio"]["unsent"], town.told["studio"]["webhook"]["secret"]

    wait_for(lambda: {"user-2", "user-3"} <= {each["data"]["external_id"] for each in town.receiver.events})

    body, headers = town.receiver.got[town.receiver.events.index(unsent)]
    with travel(int(headers["webhook-timestamp"])):
        assert Webhook(secret).verify(body, headers) == unsent


def test_a_studios_family_keeps_its_purchase_its_address_and_its_alerts(town):
    if "studio_family" not in town.told:
        pytest.skip("A studio had no families in this release.")
    town.studio.call("PATCH", "/players/parent-1", {"family_data": {"themes": {"sky": True}}})

    assert town.max.get_me()["family_data"] == [{"themes": {"sea": True, "sky": True}}]
    assert town.eve.get_account()["email"] == "eve@example.com"
    assert [child_as_seen_by(town.eve, each)["tell_me_of_turns"] for each in (town.max, town.mia)] == [True, False]

    play_turn(town.max, town.told["studio_family"]["game_id"])
    wait_for(lambda: all(each["read"] for each in town.eve.list_notifications()["items"]))


def test_an_ended_token_is_refused_by_the_same_service_for_the_same_reason(town):
    if "ended_tokens" not in town.told:
        pytest.skip("This release kept no record of ended tokens.")
    for reason, token in town.told["ended_tokens"].items():
        problem = Person("rest", town.zed.transport, token).send("GET", "/api/v1/me").json()
        assert (problem["reason"], problem["service_id"]) == (reason, town.told["service_id"])


def test_a_move_to_a_new_address_can_still_be_stopped(town):
    if not town.told["answers"]["teacher"]["me/account"].get("address_moves"):
        pytest.skip("This release moved no addresses.")

    town.teacher.stop_address_moves()

    assert town.teacher.get_account()["address_moves"] == []


def test_each_packed_game_reads_as_it_did_and_can_have_a_rematch(town, release):
    if release.name == "1.3.0":
        assert [each["format"] for each in town.told["packed"]] == [1, 2]

    for game in (each["game_id"] for each in town.told["packed"]):
        then = town.told["answers"]["old"]
        assert [each["move"] for each in actions(town.old, game)] == [
            each["move"] for each in then[f"games/{game}/actions"]["items"]
        ]
        assert town.old.get_record(game)["deck"] == then[f"games/{game}/record"]["deck"]
        assert town.old.rematch(game)["status"] == "WAITING"


def test_the_matched_game_is_rated_and_no_earlier_one_is_rated_again(town):
    (game,) = town.zed.list_games(status="ACTIVE")["items"]

    town.zed.resign(game)

    wait_for(lambda: town.zed.get_rating()["games"] > 1)
    assert [each.get_rating()["games"] for each in (town.zed, town.mum)] == [2, 2]


def test_the_matched_lobby_takes_a_stranger(town):
    (lobby,) = town.zed.list_games(status="WAITING")["items"]

    assert town.zed.guest("New").find_game(seats=4)["id"] == lobby["id"]


def test_the_rematch_can_be_accepted(town):
    invitations = town.kit.list_invitations()["items"]
    (rematch,) = (each for each in invitations if each["inviter"]["id"] == town.mum.id)

    assert town.kit.accept_invitation(invitation_id=rematch["id"])["status"] == "ACTIVE"


@pytest.mark.parametrize("name", ["dad", "aunt", "teacher"])
def test_switching_one_alert_leaves_the_other_choices_as_they_were(town, name):
    def switches(answer):
        return {(each["kind"], each["channel"]): each["enabled"] for each in answer["items"]}

    then = switches(town.told["answers"][name]["me/alert-preferences"])

    now = getattr(town, name).set_alert_preferences(changes=[{"kind": "YOUR_TURN", "channel": "EXPO", "enabled": True}])

    assert not then["YOUR_TURN", "EXPO"]
    assert {key: switches(now)[key] for key in then} == then | {("YOUR_TURN", "EXPO"): True}


# This comes last, because it removes someone whom the other tests need.
def test_when_the_first_guardian_deletes_his_account_the_child_stays_with_the_second(town):
    only_his = child_of(town.dad, "Leo")

    town.dad.delete_me()

    assert guardians(town.aunt, town.lily) == [(town.aunt.id, True)]
    with refused("UNAUTHENTICATED"):
        only_his.get_me()
