"""Finding a group, reading its season, and renaming or closing it."""

from players.groups.models import Group
from tests.dashboard.desk import game_url, player_url, text_of
from tests.support.clients import refused
from tests.support.clock import sweep
from tests.support.families import adult
from tests.support.groups import group_of, pupils_of, resign_round, running_game, season_of


def test_a_group_is_found_with_its_season_and_can_be_renamed_and_closed(clock, api, viewer, support, bob):
    group = group_of(gran := adult(api, "Gran"), bob, name="<i>Cousins</i>")
    (mia,), url = pupils_of(gran, group, "Mia"), f"/admin/players/group/{group['id']}/"
    season = season_of(gran, group, bob, mia)
    resign_round(gran, season, bob, mia)
    game = running_game(bob)

    link = f"https://example.com/groups/join#{group['join_code']}"
    for typed in (group["id"], f"group {group['id'][:8]}", group["join_code"].lower(), link, season["id"]):
        assert viewer.post("/admin/find/", {"q": typed}).url == url
    for page in ("/admin/players/group/", player_url(mia), game_url(game)):
        assert url in viewer.get(page).content.decode()
    page = viewer.read(url)
    assert "Running: round 2 of 2" in page and "1. Mia : 3 stars from 1 game" in page and "Mia (pupil)" in page
    assert "<i>Cousins</i>" in page and "Close the group" not in page and mia.card not in page

    support.repair("rename_group", group["id"], new_name=" Family ")
    assert bob.get_group(group_id=group["id"])["name"] == "Family"
    assert "Deleted for good" in support.read(f"/admin/repair/close_group/{group['id']}/")
    support.repair("close_group", group["id"])

    with refused("UNAUTHENTICATED"):
        mia.get_me()
    assert "has been closed" in text_of(support.repair("close_group", group["id"]))
    sweep()
    assert bob.get_game(game)["cancel_reason"] == "CALLED_OFF" and not Group.objects.exists()
    assert f"sam closed group {group['id'][:8]}" in support.read("/admin/dashboard/auditentry/")
    assert "its season was called off" in support.read(game_url(game))
