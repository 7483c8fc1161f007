"""Running an action in a transaction that is rolled back, and reporting what it changed.

So a confirmation cannot drift from the action. Work that follows the commit does not run, because each running game
needs a transaction of its own. That work is read from the rows, with the queries that will find it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.lobby import reviews
from games.models import Game, GameStatus
from games.play import repairs, season_games
from ohno_service.flows import departures
from ohno_service.flows.consequences import effects, snapshots
from ohno_service.flows.consequences.effects import Change, Effect
from ohno_service.flows.consequences.snapshots import Scope, Snapshot
from ohno_service.seasons import rounds
from players.groups.models import GroupRole


def rehearse(scope: Scope, action: Callable[[], object], *, now: datetime) -> list[Change]:
    """Return what an action would change within a scope, gravest first. If the action is refused, so is this."""
    with transaction.atomic():
        before = snapshots.take(scope)
        action()
        _settle_lobbies(before, now)
        after = snapshots.take(scope)
        changes = [
            *_of_people(before, after),
            *_of_guardians(before, after),
            *_of_friendships(scope, before, after),
            *_of_groups(before, after),
            *_of_games(scope, before, after, now),
            *_of_lobbies(before, after),
        ]
        transaction.set_rollback(True)
    return sorted(changes, key=lambda change: list(Effect).index(change.effect))


def _settle_lobbies(before: Snapshot, now: datetime) -> None:
    """Do what follows the commit in the lobbies that the action has made due, and so has locked already."""
    for game_id in Game.objects.filter(id__in=before.lobbies, due_at=now).order_by("id").values_list("id", flat=True):
        for player_id in departures.under_way(before.lobbies[game_id]):
            repairs.withdraw_player(game_id, player_id, now=now)
        reviews.review(game_id, now=now)


def _deleted(before: Snapshot, after: Snapshot) -> list[UUID]:
    """Return those who have been deleted, and the pupils who will be when their closed group is cleared away."""
    closed = before.groups.keys() - after.groups.keys()
    pupils = {player for (group, player), role in before.roles.items() if group in closed and role == GroupRole.PUPIL}
    left = set(after.people) - pupils
    return [each for each in before.people if each not in left]


def _of_people(before: Snapshot, after: Snapshot) -> Iterator[Change]:
    if deleted := _deleted(before, after):
        yield Change(Effect.DELETED, deleted)
    withdrawn = before.consents - after.consents
    for player in (each for each in before.people if each not in deleted):
        if (lost := before.devices[player] - after.devices[player]) > 0:
            yield Change(Effect.SIGNED_OUT, [player], device_count=lost)
        for kind in effects.WITHDRAWALS:
            if (player, kind.value) in withdrawn:
                yield Change(Effect.CONSENT_WITHDRAWN, [player], consent=kind)


def _of_guardians(before: Snapshot, after: Snapshot) -> Iterator[Change]:
    told = {(child, adult) for _, child, adult in after.told_to_pair - before.told_to_pair}
    for child in (each for each in before.people if each in before.guardians):
        adults = before.guardians[child]
        if child not in after.people:
            if others := [each for each in adults if each not in before.people]:
                yield Change(Effect.GUARDIANS_LOSE_CHILD, [child], others)
        elif after.guardians[child] != adults:
            yield Change(Effect.CHILD_STAYS, [child], after.guardians[child])
        if readers := [each for each in adults if (child, each) in told]:
            yield Change(Effect.TOLD_TO_PAIR, [child], readers)


def _of_friendships(scope: Scope, before: Snapshot, after: Snapshot) -> Iterator[Change]:
    deleted = set(_deleted(before, after))
    for pair in sorted(before.friendships - after.friendships):
        if deleted.isdisjoint(pair):
            ours, theirs = sorted(pair, key=lambda each: each not in scope.household)
            yield Change(Effect.FRIENDSHIP_ENDED, [ours], [theirs])


def _of_groups(before: Snapshot, after: Snapshot) -> Iterator[Change]:
    deleted = set(_deleted(before, after))
    for group_id, name in before.groups.items():
        if group_id not in after.groups:
            yield Change(Effect.GROUP_DELETED, group_name=name)
    for (group_id, player), role in before.roles.items():
        if group_id in after.groups and player not in deleted:
            if (group_id, player) not in after.roles:
                yield Change(Effect.GROUP_LEFT, [player], group_name=after.groups[group_id])
            elif role != after.roles[group_id, player] == GroupRole.ORGANISER:
                yield Change(Effect.NEW_ORGANISER, [player], group_name=after.groups[group_id])


def _of_games(scope: Scope, before: Snapshot, after: Snapshot, now: datetime) -> Iterator[Change]:
    leavers = _leavers(scope, before, after)
    for game_id, people in snapshots.people_at(leavers).items():
        leaving = [each for each in people if each in leavers[game_id]]
        yield Change(Effect.GAME_RESIGNED, leaving, [each for each in people if each not in leaving])
    for season_id, was in before.seasons.items():
        season, name = after.seasons.get(season_id), before.groups.get(was.group_id)
        if not (season and name and was.running):
            continue
        if not season.running or season.group_id not in after.groups:
            yield Change(Effect.SEASON_CANCELLED, group_name=name)
            effect, games = Effect.GAME_CALLED_OFF, rounds.unfinished_games(season)
        elif season.round_ends_at == now != was.round_ends_at:
            if season.round == season.rounds:
                yield Change(Effect.SEASON_FINISHED, group_name=name)
            effect, games = Effect.GAME_PLAYED_OUT, rounds.to_play_out(season, now)
        else:
            continue
        for people in snapshots.people_at(list(games.exclude(id__in=leavers).values_list("id", flat=True))).values():
            yield Change(effect, people, group_name=name)


def _leavers(scope: Scope, before: Snapshot, after: Snapshot) -> dict[UUID, set[UUID]]:
    """Return who will resign from each running game of the household or its groups."""
    found = defaultdict(set)
    for player in set(before.people) - set(after.people):
        for game_id in departures.games_to_leave(player):
            found[game_id].add(player)
    for group_id, player in before.roles.keys() - after.roles.keys():
        for game_id in season_games.played_by(player, group_id) if group_id in after.groups else ():
            found[game_id].add(player)
    ours = Q(seats__player__in=scope.household) | Q(group_id__in=scope.groups)
    shown = Game.objects.filter(ours, id__in=found, status=GameStatus.ACTIVE.value)
    return {game_id: found[game_id] for game_id in shown.values_list("id", flat=True)}


def _of_lobbies(before: Snapshot, after: Snapshot) -> Iterator[Change]:
    games = Game.objects.filter(id__in=before.lobbies.keys() - after.lobbies.keys())
    cancelled = set(games.filter(status=GameStatus.CANCELLED.value).values_list("id", flat=True))
    seated = snapshots.people_at(before.lobbies)
    for game_id, people in before.lobbies.items():
        if game_id in cancelled:
            yield Change(Effect.LOBBY_CANCELLED, people)
        elif gone := [each for each in people if each not in seated.get(game_id, ())]:
            yield Change(Effect.LOBBY_LEFT, gone, [each for each in people if each not in gone])
        if game_id in after.lobbies and before.invite_codes.get(game_id) != after.invite_codes.get(game_id):
            yield Change(Effect.NEW_INVITE_CODE, after.lobbies[game_id])
