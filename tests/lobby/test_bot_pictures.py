"""A bot never looks like someone at its table, or like one of their family."""

from players.accounts.models import Avatar, Player
from tests.support.families import child_of
from tests.support.tables import start


def pictures(game):
    return [seat["picture"] for seat in game["seats"]]


def wear(**people):
    for avatar, person in people.items():
        person.update_me(avatar=avatar)


def test_a_bot_has_no_picture_of_a_sibling_or_a_parent_who_is_not_at_the_table(mum, kit):
    wear(CAT=child_of(mum, "Ida"), DOG=mum, KOALA=kit)

    assert pictures(start(kit, bots=["EASY", "EASY"])) == ["KOALA", "RABBIT", "TURTLE"]


def test_a_bot_gives_way_to_a_newcomers_family_and_to_someone_who_takes_its_picture(ann, mum, kit):
    wear(STAR=ann, CAT=kit, WHALE=mum)
    lobby = ann.create_game(seats=4, bots=["EASY", "EASY"])
    assert pictures(lobby) == ["STAR", "CAT", "DOG"]

    game = mum.join_game(invite_code=lobby["invite_code"])
    assert pictures(game)[2:] == ["RABBIT", "DOG"]

    wear(DOG=ann)
    seats = ann.get_game(game)["seats"]
    assert [seat["picture"] for seat in seats if seat["player"] and seat["player"]["id"] == ann.id] == ["DOG"]
    assert len({seat["picture"] for seat in seats}) == 4


def test_the_seats_still_differ_when_a_family_has_every_picture(mum):
    me = Player.objects.get(id=mum.id)
    same = {"account": me.account, "is_child": True, "created_at": me.created_at, "last_seen_at": me.last_seen_at}
    Player.objects.bulk_create(Player(avatar=each.value, **same) for each in Avatar)

    assert len(set(pictures(start(mum, bots=["EASY"] * 4)))) == 5
