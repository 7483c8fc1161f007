"""A family league with a finished season and a running one, and a class in the middle of its tournament."""

from datetime import datetime, timedelta
from random import Random
from uuid import UUID

from games.engine import views
from games.models import Game, PlayedBy
from games.play import autoplay
from games.play import services as play
from games.selectors import tables
from ohno_service.management.sample import families
from ohno_service.seasons import rounds
from ohno_service.seasons import services as seasons
from ohno_service.seasons.models import SeasonPairing, Sitting
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.families import services as family_services
from players.groups import pupils
from players.groups import services as groups
from players.notifications.models import Notification

_PUPILS = 10


def found_league(random: Random, *, now: datetime) -> Actor:
    """Add a league, and return its organiser."""
    then = now - timedelta(days=2)
    organiser, parent, uncle = (_adult(name, random, then) for name in ("Grandma", "Mum", "Uncle Ravi"))
    child = family_services.add_child(parent, "Ada", now=then).player
    group = groups.create(organiser, "Sunday league", now=then)
    for asker, child_id in ((parent, None), (uncle, None), (parent, str(child.id))):
        groups.ask(asker, group.join_code or "", child_id, now=then)
        groups.approve(organiser, group.id, child_id or asker.player_id, now=then)
    _play(organiser, seasons.start(organiser, group.id, seasons.Terms(3), now=then).id, 3, then)
    _play(organiser, seasons.start(organiser, group.id, seasons.Terms(3), now=now).id, 1, now)
    return organiser


def found_class(random: Random, *, now: datetime) -> Actor:
    """Add a class, and return its teacher."""
    teacher = _adult("Ms Okafor", random, now)
    group = groups.create(teacher, "Class 2B", now=now)
    pupil_ids = [str(each.player.id) for each in pupils.add(teacher, group.id, families.NAMES[-_PUPILS:], now=now)]
    terms = seasons.Terms(4, table_size=3, pairing=SeasonPairing.SWISS, player_ids=pupil_ids)
    _play(teacher, seasons.start(teacher, group.id, terms, now=now).id, 1, now)
    return teacher


def _adult(name: str, random: Random, now: datetime) -> Actor:
    """Make an adult who is vouched for, and so needs no address that mail could reach."""
    actor = families.new_member(name, families.ZONES[0], random, now)
    Player.objects.filter(id=actor.player_id).update(vouched=True)
    return actor


def _play(organiser: Actor, season_id: UUID, count: int, now: datetime) -> None:
    """Have bots play a season's first rounds. Its alerts are not sent."""
    games = Game.objects.filter(id__in=Sitting.objects.filter(season=season_id).values("game_id"))
    # The demo is one transaction, so the work that would follow each commit is done here.
    rounds.advance(season_id, now=now)
    for number in range(1, count + 1):
        for game_id in games.filter(ended_at=None).values_list("id", flat=True):
            _have_everyone_move(game_id, now)
        seasons.end_round(organiser, season_id, number, now=now)
        rounds.advance(season_id, now=now)
        while running := list(games.filter(ended_at=None).values_list("id", flat=True)):
            for game_id in running:
                autoplay.advance(game_id, now=now)
        rounds.advance(season_id, now=now)
    Notification.objects.filter(game_id__in=games.values("id")).update(dispatch_at=None)


def _have_everyone_move(game_id: UUID, now: datetime) -> None:
    """Play until each seat has moved, since nobody earns a star without a move of their own."""
    table, moved = tables.load(game_id), set[int]()
    while (person := table.calling_person) and len(moved) < len(table.seats):
        seat = table.seat_of(person.id).number
        move = views.view(table.state, seat).legal_moves[0]
        table, _ = play.submit(play.Command(game_id, move, table.game.version, PlayedBy.PLAYER, person.id), now=now)
        moved.add(seat)
