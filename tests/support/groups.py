"""Groups, classes and seasons for stories."""

from tests.support.clock import sweep
from tests.support.tables import play_turn


def let_in(organiser, group, *people, by=None):
    """Have these people ask to join a group, and approve them. For children, `by` is the guardian who asks."""
    for person in people:
        (by or person).join_group(code=group["join_code"], **({"child_id": person.id} if by else {}))
        organiser.approve_member(group_id=group["id"], player_id=person.id)
    return group


def group_of(organiser, *adults, name="Cousins"):
    return let_in(organiser, organiser.create_group(name=name), *adults)


def pupils_of(teacher, group, *names):
    """Add pupils to a group, and return them signed in. Each has their login code as `card`."""
    people = []
    for card in teacher.add_pupils(group_id=group["id"], names=list(names))["items"]:
        people.append(teacher.signed_in(teacher.pair_device(code=card["login_code"])))
        people[-1].card = card["login_code"]
    return people


def members(reader, group):
    found = reader.list_group_members(group_id=group["id"], limit=200)["items"]
    return {each["player"]["display_name"]: (each["role"], each["status"]) for each in found}


def season_of(organiser, group, *players, rounds=2, **terms):
    chosen = {"player_ids": [each.id for each in players]} if players else {}
    return organiser.start_season(group_id=group["id"], rounds=rounds, **chosen, **terms)


def read(reader, season):
    return reader.get_season(season_id=season["id"])


def tables(reader, season, **which):
    return reader.list_season_tables(season_id=season["id"], limit=200, **which)["items"]


def names_at(reader, season, **which):
    """Return the sorted names at each of a round's tables, with "bot" for a bot."""
    found = tables(reader, season, **which)
    return sorted(
        sorted((seat["player"] or {"display_name": "bot"})["display_name"] for seat in each["seats"]) for each in found
    )


def stars(reader, season):
    return {each["player"]["display_name"]: each["stars"] for each in read(reader, season)["standings"]}


def running_game(person):
    (game,) = person.list_games(status="ACTIVE")["items"]
    return game


def move_once(*people):
    """Have each of these people play a turn of their running game, as stars and stickers need."""
    waiting = list(people)
    while due := [
        (each, game) for each in waiting for game in each.list_games(my_turn=True)["items"] if game["season_id"]
    ]:
        for person, game in due:
            play_turn(person, game)
            waiting.remove(person)


def resign_round(organiser, season, *people):
    """Have these people resign their games of the round, in this order, until one seat is left at each table.

    Each plays a turn first.
    """
    move_once(*people)
    for table in tables(organiser, season):
        here = [each for each in people if any((seat["player"] or {}).get("id") == each.id for seat in table["seats"])]
        for person in here[: len(table["seats"]) - 1] if table["status"] == "ACTIVE" else ():
            person.resign(table)
    sweep()
