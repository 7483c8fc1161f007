"""What the dashboard shows and does is what an operator would expect."""

import pytest

from games.models import Game, Hand, Seat
from tests.dashboard.desk import game_url, player_url, text_of
from tests.support.clock import sweep
from tests.support.families import adult, child_of
from tests.support.groups import group_of
from tests.support.people import befriend
from tests.support.tables import start

DAMAGE = {
    "a card": lambda game: Hand.objects.filter(game=game, seat__number=1).update(cards=["DRAGON"]),
    "a hand": lambda game: Hand.objects.filter(game=game).update(cards={"not": "a list"}),
    "a plan": lambda game: Hand.objects.filter(game=game).update(plan=[7]),
    "a set": lambda game: Seat.objects.filter(game=game).update(sets=["FOX"]),
    "a pause": lambda game: Game.objects.filter(id=game).update(pauses={"quiet_start": "dusk"}),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_hides_no_other_and_can_be_cancelled(clock, api, support, damage):
    kit = child_of(mum := adult(api, "Mum"))
    cursor, sound, damaged = kit.get_updates()["cursor"], start(mum, kit), start(mum, kit)
    DAMAGE[damage](damaged["id"])

    def shown():
        told = [each["game"] for each in kit.get_updates(after=cursor)["items"] if each["game"]]
        lists = (kit.list_games(), kit.list_games(order="CREATED"), mum.list_child_games(child_id=kit.id))
        assert [game["id"] for game in mum.get_home()["games"]] == [sound["id"]]
        assert len(mum.get_export()["player"]["games"]) == 2 and mum.get_child_overview(child_id=kit.id)
        return {frozenset(game["id"] for game in each) for each in (told, *(each["items"] for each in lists))}

    assert shown() == {frozenset([sound["id"]])}
    assert "Cancel the game" in support.read(game_url(damaged))

    support.repair("cancel_game", damaged["id"])
    sweep()

    assert shown() == {frozenset([sound["id"], damaged["id"]])}
    assert kit.get_game(damaged)["cancel_reason"] == "BY_STAFF"


def test_the_log_says_which_versions_are_in_force_and_a_label_turns_no_refusal_off(admin, ann):
    def status(version):
        return ann.send("GET", "/api/v1/me", headers={"X-App-Version": version, "X-App-Platform": "ios"}).status_code

    admin.repair("set_notice", min_app_version="1.4")
    admin.repair("set_apps", ios_version="2.10.0-hotfix", refuse_old_apps="on")
    admin.repair("set_notice", min_app_version="1.5")

    log = admin.read("/admin/dashboard/auditentry/")
    assert "2.10.0-hotfix on IOS, 1.4 on ANDROID" in log and "cleared" not in log
    assert "1.5 as the oldest app version, but 2.10.0-hotfix on IOS" in log
    assert [status(each) for each in ("2.9.0", "2.9.9-hotfix", "2.10.0-hotfix", "2.10.1")] == [426, 426, 200, 200]


def test_a_viewer_reads_no_address_that_a_colleague_has_typed(viewer, support, ann, game):
    note = "From <Ann.B+x@Example.com>, and ann\uff20example.com too"
    support.repair("note_on_player", ann.id, reason=note)
    support.repair("extend_deadline", game["id"], hours=1, reason=note)

    for url in (player_url(ann), game_url(game), "/admin/dashboard/auditentry/"):
        assert "From [address] and [address] too" in viewer.read(url) and note in support.read(url)


def test_every_link_that_a_player_can_pass_on_finds_what_it_is_about(api, viewer, ann, bob):
    befriend(ann, bob)
    lobby, game = ann.create_game(seats=3, invite=[bob.id]), start(ann, bob)
    group = group_of(adult(api, "Gran"), bob)
    wanted = {
        "FRIEND_REQUEST": player_url(bob),
        "INVITED": game_url(lobby),
        "GAME_STARTED": game_url(game),
        "JOINED_GROUP": f"/admin/players/group/{group['id']}/",
    }
    links = {each["url"]: wanted[each["kind"]] for each in bob.list_notifications()["items"]}
    links[f"{lobby['invite_url']}?utm_source=chat&to=/a/b"] = game_url(lobby)

    assert {link: viewer.post("/admin/find/", {"q": link}).url for link in links} == links and len(links) == 5


def test_a_list_passes_over_a_parameter_that_it_does_not_know(viewer, game):
    assert viewer.get("/admin/games/game/?foo=1&status=active").url == "/admin/games/game/?status=active"


def test_no_stand_in_is_offered_for_the_only_person(support, ann):
    game = start(ann, bots=["EASY"])

    assert "Seat a stand-in" not in support.read(game_url(game))
    assert "a stand-in would end it" in text_of(support.repair("seat_stand_in", game["id"], seat=0))
    assert ann.get_game(game)["status"] == "ACTIVE"
