"""The migration to 1.1.0 works out who shared a code, and takes no stranger's invitation for one."""

from importlib import import_module

from django.apps import apps

from games.models import Game
from players.models import Acquaintance, Friendship
from tests.support.families import adult, child_of
from tests.support.people import consent, matched
from tests.support.tables import start

migration = import_module("games.migrations.0003_introduce_past_tables")


def test_stored_games_introduce_the_same_people_as_playing_them_now_does(clock, api, ann, bob, cat):
    kit = child_of(mum := adult(api, "Mum"))
    consent(mum, kit, "STRANGERS")
    start(ann, kit)
    kit.resign(matched(kit, bob))
    bob.add_friend(player_id=kit.id)
    clock.jump(seconds=1)
    lobby = bob.create_game(seats=3, invite=[kit.id])
    kit.accept_invitation(invitation_id=kit.list_invitations()["items"][0]["id"])
    cat.join_game(invite_code=lobby["invite_code"])
    Acquaintance.objects.all().delete()
    Game.objects.update(code_introduces=True)
    Friendship.objects.update(by_code=True)

    migration.introduce(apps, None)
    migration.fill_columns(apps, None)

    pairs = {(str(one), str(other)) for one, other in Acquaintance.objects.values_list("player", "other")}
    assert pairs == {(ann.id, kit.id), (kit.id, ann.id)}
    assert not Game.objects.get(id=lobby["id"]).code_introduces
    assert not Friendship.objects.get().by_code
