"""Updating ratings in the background after a rated game, and letting a player leave the leaderboard."""

from uuid import UUID

from django.db import transaction
from openskill.models import PlackettLuce

from games.engine.events import SeatStatus
from games.models import GameStatus, Rating, Unrated
from games.ratings import selectors
from games.ratings.selectors import FIRST_POINTS, RatingView
from games.selectors import tables
from games.selectors.tables import Table
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks

POINTS_PER_UNIT = 40

_MODEL = PlackettLuce()


@transaction.atomic
def settle(game_id: UUID) -> None:
    """Update the players' ratings for a rated game that is over.

    Only the call that deletes the game's `Unrated` row does so, which makes it safe to repeat.
    """
    table = tables.load(game_id)
    people = locks.players(*table.people)  # A player's lock also guards their rating.
    if not Unrated.objects.filter(game_id=game_id).delete()[0] or table.game.status != GameStatus.FINISHED:
        return
    # A player who has been deleted counts as a newcomer, and keeps nothing.
    rows = [_rating_of(people.get(seat.player_id) if seat.player_id else None) for seat in table.seats]
    after = _MODEL.rate([[_MODEL.rating(row.mu, row.sigma)] for row in rows], ranks=_ranks(table))
    for row, (new,) in zip(rows, after, strict=True):
        if row.player_id:
            row.mu, row.sigma, row.games = new.mu, new.sigma, row.games + 1
            row.points = FIRST_POINTS + round(POINTS_PER_UNIT * new.ordinal())
            row.save()


@transaction.atomic
def set_listed(actor: Actor, listed: bool) -> RatingView:
    row = _rating_of(locks.player(actor.player_id))
    row.listed = listed
    row.save()
    return selectors.view(row)


def _rating_of(player: Player | None) -> Rating:
    found = Rating.objects.filter(player=player).first() if player else None
    row = found or Rating(mu=_MODEL.mu, sigma=_MODEL.sigma, points=FIRST_POINTS)
    if player:
        row.player = player
    return row


def _ranks(table: Table) -> list[float]:
    """Rank the seats: the winner, then by score, and last those who resigned or left their seat to a stand-in."""
    state = table.state
    assert state.result is not None
    away = {seat.number for seat in table.seats if seat.status == SeatStatus.AWAY and table.game.away_forfeits}
    keys = [
        (True, True, 0) if seat in state.resigned | away else (False, seat != state.result.winner_seat, -score)
        for seat, score in enumerate(state.result.scores)
    ]
    return [sorted(keys).index(key) for key in keys]
