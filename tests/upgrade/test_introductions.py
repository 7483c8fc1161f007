"""The migrations work out who shared a code on 1.0.0, and take no stranger's invitation for one."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.models import Game
from players import contact
from players.social.models import Acquaintance, Friendship
from tests.support.families import adult, child_of
from tests.support.people import consent, matched
from tests.support.tables import start

migration = import_module("games.migrations.0003_introduce_past_tables")


@pytest.fixture
def as_stored_then(db):
    """Put back the two columns that held a game's origin. Gives a function that fills them and returns the models."""
    with connection.cursor() as cursor:
        for column in ("among_strangers", "is_rematch"):
            cursor.execute(f"ALTER TABLE games_game ADD COLUMN {column} boolean NOT NULL DEFAULT FALSE")
    loader = MigrationLoader(connection)
    others = [node for node in loader.graph.leaf_nodes() if node[0] != "games"]
    apps = loader.project_state([*others, ("games", "0012_origin")]).apps

    def fill():
        apps.get_model("games", "Game").objects.filter(origin="MATCH").update(among_strangers=True)
        return apps

    return fill


def test_stored_games_introduce_the_same_people_as_playing_them_now_does(as_stored_then, clock, api, ann, bob, cat):
    kit = child_of(mum := adult(api, "Mum"))
    consent(mum, kit, "STRANGERS")
    start(ann, kit)
    kit.resign(matched(kit, bob))
    bob.update_me(birth_year=1980)
    bob.add_friend(player_id=kit.id)
    clock.jump(seconds=1)
    lobby = bob.create_game(seats=3, invite=[kit.id])
    kit.accept_invitation(invitation_id=kit.list_invitations()["items"][0]["id"])
    cat.join_game(invite_code=lobby["invite_code"])
    Acquaintance.objects.all().delete()
    Game.objects.update(code_introduces=True)
    Friendship.objects.update(by_code=True)

    migration.introduce(apps := as_stored_then(), None)
    migration.fill_columns(apps, None)

    pairs = {(str(one), str(other)) for one, other in Acquaintance.objects.values_list("player", "other")}
    assert pairs == {(ann.id, kit.id), (kit.id, ann.id)}
    assert not Game.objects.get(id=lobby["id"]).code_introduces
    assert not Friendship.objects.get().by_code


@pytest.mark.parametrize("inviter", ["the host", "a guest who left"])
def test_where_a_deletion_hides_how_a_child_met_someone_they_are_strangers(
    as_stored_then, clock, api, ann, bob, cat, inviter, monkeypatch
):
    kit = child_of(mum := adult(api, "Mum"))
    consent(mum, kit, "STRANGERS")
    start(ann, kit)
    kit.resign(matched(kit, bob))
    lobby = (bob if inviter == "the host" else cat).create_game(seats=4)
    if inviter != "the host":
        bob.join_game(invite_code=lobby["invite_code"])
    monkeypatch.setattr(contact, "may_meet", lambda *_, **__: True)  # Release 1.0.0 asked no policy.
    kit.accept_invitation(invitation_id=bob.invite_player(lobby, player_id=kit.id)["id"])
    if inviter == "the host":
        cat.join_game(invite_code=lobby["invite_code"]), bob.start_game(lobby)
    else:
        bob.leave_game(lobby), cat.start_game(lobby)
    clock.jump(seconds=1)
    later, dan = cat.create_game(seats=3, invite=[kit.id]), api.guest("Dan")
    kit.accept_invitation(invitation_id=kit.list_invitations()["items"][0]["id"])
    dan.join_game(invite_code=later["invite_code"])
    bob.delete_me()
    Acquaintance.objects.all().delete()
    Game.objects.update(code_introduces=True, terms=1)
    migration.introduce(apps := as_stored_then(), None)
    assert known_to(kit) == {ann.id, cat.id, dan.id}

    import_module("games.migrations.0009_doubt_past_introductions").mend(apps, None)

    assert known_to(kit) == {ann.id}
    assert "Cat" not in str(kit.list_games())


def known_to(person):
    return {str(each) for each in Acquaintance.objects.filter(player=person.id).values_list("other", flat=True)}
