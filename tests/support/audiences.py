"""Holding the reads that streams share to what each person gets by asking alone."""

from uuid import UUID

from games.watching import following as games
from games.watching import selectors as game_selectors
from ohno_service.base.errors import Refusal
from ohno_service.seasons import following as seasons
from ohno_service.seasons import selectors as season_selectors
from players.accounts.selectors import actors


def check_game(people, game_id, now):
    def alone(actor):
        game = game_selectors.game(actor, game_id, now=now)
        return [game_selectors.WatchedAction(game, each) for each in game_selectors.actions(game)]

    _check(people, alone, lambda readers: games.read(UUID(game_id), [(each, 0) for each in readers], now=now))


def check_season(people, season_id, now):
    def alone(actor):
        season = season_selectors.season(actor, season_id)
        tables = tuple(season_selectors.tables(actor, season_id, None, None, 200, now=now).items)
        return [seasons.SeasonUpdate(season, tables, tuple(each.id for each in tables))]

    def together(readers):
        return seasons.read(UUID(season_id), [(each, None) for each in readers], with_tables=True, now=now)

    _check(people, alone, together)


def _check(people, alone, together):
    """Both orders are tried, because the first of each kind is the one whom the policy is asked about."""
    readers = [actors.by_token(each.token) for each in people]
    wanted = {}
    for actor in readers:
        try:
            wanted[actor] = alone(actor)
        except Refusal as refusal:
            wanted[actor] = refusal.code
    for order in (readers, readers[::-1]):
        for actor, found in zip(order, together(order), strict=True):
            assert (found.code if isinstance(found, Refusal) else found[0]) == wanted[actor], readers.index(actor)
