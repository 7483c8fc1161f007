"""The consumers of follow-ups: the work that follows from each fact."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.models import Game
from games.models.cheer import Cheer
from games.play import propagation, season_games
from games.ratings import services as ratings
from games.watching import news as watch_news
from games.watching import services as watching
from games.writes import studio_events
from ohno_service.base.db import sql
from ohno_service.base.jobs import followups
from ohno_service.base.jobs.due import Due
from ohno_service.base.jobs.followups import Consumer
from ohno_service.base.models import Fact, Followup
from ohno_service.flows import waiting_children
from ohno_service.seasons import endings, rounds, stickers
from ohno_service.seasons import selectors as season_selectors
from ohno_service.studio import events
from ohno_service.updates import change_records
from ohno_service.updates.models import Feed
from players.accounts.models import Player
from players.accounts.services import locks
from players.families.models import GAME_ENDS
from players.groups import news
from players.groups import selectors as group_selectors
from players.notifications import inbox
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification

_ENTRIES_AT_ONCE = 200
_ENDS_AT_ONCE = 500
# The guardians who had asked, by the time that a game ended, to be told of that, and who had no seat in it.
_GUARDIANS_TO_TELL = f"""SELECT a.guardian_id, a.child_id FROM games_game g JOIN games_seat s ON s.game_id = g.id
    JOIN players_answer a ON a.child_id = s.player_id AND a.kind = '{GAME_ENDS}' AND a.agreed AND a.at <= g.ended_at
    WHERE g.id = %s AND g.dealt_at IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM games_seat o WHERE o.game_id = g.id AND o.player_id = a.guardian_id)
    ORDER BY s.number"""

ENDS = Due("games_game", "ended_at", "ended_at IS NOT NULL AND NOT end_noted")


def _rate(row: Followup, after: UUID, now: datetime) -> None:
    if Game.objects.filter(id=row.subject, rated=True).exists():
        ratings.settle(row.subject)


def _guardians_to_tell(game_id: UUID) -> list[tuple[UUID, UUID]]:
    return [(sql.read_id(a), sql.read_id(b)) for a, b in sql.run(sql.database(), _GUARDIANS_TO_TELL, [game_id.hex])]


def _tell_guardians(row: Followup, after: UUID, now: datetime) -> None:
    # Locked and read again, so that nothing is written for a guardian who has just gone.
    present = locks.players(*(each for pair in _guardians_to_tell(row.subject) for each in pair))
    told = [pair for pair in _guardians_to_tell(row.subject) if present.keys() >= set(pair)]
    kind = NotificationKind.CHILD_GAME_OVER
    inbox.write([inbox.entry(adult, kind, row.subject, child_id=child, now=now) for adult, child in told])


def _tell_of_waiting_child(row: Followup, after: UUID, now: datetime) -> None:
    waiting_children.tell_guardians(row.subject, now=now)


def _count_in_season(row: Followup, after: UUID, now: datetime) -> None:
    rounds.note_end(row.subject, now=now)


def _give_stickers(row: Followup, after: UUID, now: datetime) -> None:
    stickers.award_for(row.subject, now=now)


def _celebrate(row: Followup, after: UUID, now: datetime) -> None:
    endings.celebrate(row.subject, now=now)


def _leave_season_games(row: Followup, after: UUID, now: datetime) -> None:
    if row.other and not group_selectors.members(row.other).filter(player=row.subject).exists():
        season_games.withdraw(row.subject, row.other, now=now)


def _show_groups(row: Followup, after: UUID, now: datetime) -> None:
    for group_id in season_selectors.groups_showing(row.subject, row.other):
        news.changed(group_id, now=now)


def _tell_studio(row: Followup, after: UUID, now: datetime) -> None:
    studio_events.ended(row.subject, at=row.at)


def _show_cheers(row: Followup, after: UUID, now: datetime) -> None:
    watching.tell_again(Cheer.objects.filter(sender=row.subject), now)


def _tell_watchers_of_end(row: Followup, after: UUID, now: datetime) -> None:
    for game in Game.objects.filter(id=row.subject):
        watch_news.of_game(game, list(Player.objects.filter(seats__game=game)), now=now)


def _show_to_watchers(row: Followup, after: UUID, now: datetime) -> None:
    if row.other:
        watch_news.of_pair(row.subject, row.other, now=now)
    else:
        watch_news.of_player(row.subject, has_switched=row.fact == Fact.WATCHING_SWITCHED, now=now)


def _follow_clocks(row: Followup, after: UUID, now: datetime) -> UUID | None:
    return propagation.follow_clocks(row.subject, after, since=row.at, now=now)


def _show_games(row: Followup, after: UUID, now: datetime) -> UUID | None:
    return propagation.show_games(row.subject, row.other, after, now=now)


def _show_invitations(row: Followup, after: UUID, now: datetime) -> None:
    propagation.show_invitations(row.subject, row.other, now=now)


def _show_entries(row: Followup, after: UUID, now: datetime) -> UUID | None:
    if row.other:
        pair = row.subject, row.other
        return _revise((Q(player__in=pair) | Q(child__in=pair)) & Q(actor__in=pair), after, now)
    return _revise(Q(actor=row.subject) | Q(child=row.subject), after, now)


def _show_inbox(row: Followup, after: UUID, now: datetime) -> UUID | None:
    return _revise(Q(player=row.subject), after, now)


def _revise(which: Q, after: UUID, now: datetime) -> UUID | None:
    """Write change records for one batch of inbox entries, so that their owners' apps get them again.

    Return the last id if more may follow, or else None.
    """
    entries = Notification.objects.filter(which, id__gt=after, player__in=Feed.objects.values("player"))
    batch = list(entries.order_by("id").values_list("id", flat=True)[:_ENTRIES_AT_ONCE])
    change_records.write_for_each(change_records.Kind.REVISED_ENTRY, Notification.objects.filter(id__in=batch), now=now)
    return batch[-1] if len(batch) == _ENTRIES_AT_ONCE else None


followups.CONSUMERS |= {
    Fact.GAME_ENDED: [
        Consumer("rate game", _rate, wants=lambda game: game.rated),
        Consumer("tell guardians of game", _tell_guardians, wants=lambda game: bool(_guardians_to_tell(game.id))),
        Consumer("tell the season of game", _count_in_season, wants=lambda game: game.season_id is not None),
        Consumer("give the stickers of game", _give_stickers, wants=stickers.may_earn),
        Consumer("tell the studio of game", _tell_studio, wants=lambda game: events.are_wanted(game.ended_at)),
        Consumer("tell the watchers of game", _tell_watchers_of_end, wants=watch_news.may_be_listed),
    ],
    Fact.CLOCK_SETTINGS_CHANGED: [Consumer("bring in line the clocks of player", _follow_clocks)],
    Fact.PROFILE_CHANGED: [
        Consumer("send again the games of player", _show_games),
        Consumer("send again the invitations of player", _show_invitations),
        Consumer("send again the entries about player", _show_entries),
        Consumer("send again the cheers of player", _show_cheers),
        Consumer("send again the groups of player", _show_groups),
        Consumer("tell the watchers of player", _show_to_watchers),
    ],
    Fact.WATCHING_SWITCHED: [Consumer("tell the watchers of player", _show_to_watchers)],
    Fact.READER_CHANGED: [Consumer("send again the inbox of player", _show_inbox)],
    Fact.LEFT_GROUP: [Consumer("resign the season games of player", _leave_season_games)],
    Fact.SEASON_FINISHED: [Consumer("tell the players of season", _celebrate)],
    Fact.CHILD_WAITED_FOR: [Consumer("tell guardians of notification", _tell_of_waiting_child)],
}


def finish_due(*, now: datetime) -> int:
    """Write the follow-ups of games that have ended, and then run one batch of the follow-ups that are due."""
    return _note_ends(now) + followups.finish_due(now=now)


def finish_ends(*, now: datetime) -> int:
    """Write the follow-ups of games that have ended, and then run one batch of those alone."""
    return _note_ends(now) + followups.finish_due([Fact.GAME_ENDED], now=now)


def _note_ends(now: datetime) -> int:
    """Write GAME_ENDED follow-ups for a batch of games that have ended, and return the number of games.

    This is done here and not in the game's last move, so that a move costs no extra write.
    """
    if not ENDS.exists(now):
        return 0
    ended = Game.objects.filter(ended_at__isnull=False, end_noted=False)
    with transaction.atomic():
        games = list(ended.select_for_update(no_key=True, skip_locked=True).order_by("ended_at")[:_ENDS_AT_ONCE])
        Game.objects.filter(id__in=[game.id for game in games]).update(end_noted=True)
        Followup.objects.bulk_create(filter(None, (_of_end(game, now) for game in games)))
    return len(games)


def _of_end(game: Game, now: datetime) -> Followup | None:
    """Return the follow-up of a game's end, in which each consumer with no work is done already. None if all are."""
    every = followups.CONSUMERS[Fact.GAME_ENDED]
    done = dict.fromkeys(each.name for each in every if not each.wants(game))
    if len(done) == len(every) or not (at := game.ended_at):
        return None
    return Followup(fact=Fact.GAME_ENDED.value, subject=game.id, at=at, due_at=min(at, now), progress=done)
