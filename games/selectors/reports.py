"""Putting a game into words for a mail: what has happened, the score, and who has to move by when.

Mail gets forwarded, so a report uses only an onlooker's events, and names only the cards that lie on the table. It
does not say which kind was asked for, because the Caller holds that kind.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.engine import events
from games.engine.cards import Card
from games.engine.events import SeatStatus
from games.models import GameStatus, PlayedBy, Seat, codec
from games.selectors import log, stored, views
from games.selectors.log import ActionView
from games.selectors.tables import Table
from games.selectors.views import SeatView
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Reader
from players.notifications import words
from players.notifications.delivery.letters import GameReport, Score

MOST_LINES = 10

_KINDS = {
    Card.BEAR: gettext_noop("bears"),
    Card.ELEPHANT: gettext_noop("elephants"),
    Card.FOX: gettext_noop("foxes"),
    Card.FROG: gettext_noop("frogs"),
    Card.GIRAFFE: gettext_noop("giraffes"),
    Card.LION: gettext_noop("lions"),
    Card.MONKEY: gettext_noop("monkeys"),
    Card.OWL: gettext_noop("owls"),
    Card.PANDA: gettext_noop("pandas"),
    Card.PENGUIN: gettext_noop("penguins"),
    Card.TIGER: gettext_noop("tigers"),
    Card.ZEBRA: gettext_noop("zebras"),
}
_STATUSES = {
    SeatStatus.AWAY: gettext_noop("A bot has taken over for %(who)s."),
    SeatStatus.PLAYING: gettext_noop("%(who)s is back."),
    SeatStatus.RESIGNED: gettext_noop("%(who)s has resigned."),
}


def of_seat(table: Table, seat: Seat, reader: Player, *, now: datetime) -> GameReport:
    """Report on a game in the active language. The reader is this seat's player, or one of their guardians."""
    visible = contact.visible_profiles(table.seated, Reader(reader.id, False, None), seat.player_id)
    seats = views.seat_views(table, visible, table.hand_counts)
    names = [_name(each, seats) for each in seats]
    opponents = tuple(name for number, name in enumerate(names) if number != seat.number)
    outlook = _outlook(table, names, reader, now)
    if not table.dealt:
        return GameReport(opponents, outlook=outlook)
    result = codec.RESULT.load(table.game.result)
    points = result.scores if result else [each.points for each in seats]
    scores = tuple(Score(words.emoji(each.picture), names[each.seat], points[each.seat]) for each in seats)
    return GameReport(opponents, _happened(table, seat.number, names), scores, outlook)


def of_invitation(table: Table, reader: Player) -> GameReport:
    """Report on a lobby to someone who is invited to it, and so does not yet see who sits there."""
    return GameReport(outlook=_closing(table, reader))


def _name(seat: SeatView, seats: Sequence[SeatView]) -> str:
    """Return a seat's name. It has the seat's picture too, if another seat has the same name."""
    every = [each.player.display_name if each.player else _(words.BOT) for each in seats]
    name = every[seat.seat]
    return f"{name} {words.emoji(seat.picture)}" if every.count(name) > 1 else name


def _happened(table: Table, seat: int, names: Sequence[str]) -> tuple[str, ...]:
    """Tell the last of what has happened since a seat's player last moved in person."""
    game = table.game
    rows = stored.actions({game.id: (0, game.version)})[game.id]
    since = max((row.number for row in rows if row.seat == seat and row.by == PlayedBy.PLAYER and row.move), default=0)
    actions = [log.view(row, None) for row in rows if row.number > since]
    lines = [line for action in actions for line in _lines(action, names)]
    return tuple(lines if len(lines) <= MOST_LINES else ["…", *lines[-MOST_LINES:]])


def _lines(action: ActionView, names: Sequence[str]) -> Iterator[str]:
    asked = next((names[each.target_seat] for each in action.events if isinstance(each, events.Asked)), "")
    for event in action.events:
        match event:
            case events.HandedOver():
                yield ngettext(
                    "%(who)s asked %(other)s, and got %(count)s card.",
                    "%(who)s asked %(other)s, and got %(count)s cards.",
                    event.count,
                ) % {"who": names[event.to_seat], "other": asked, "count": event.count}
            case events.WentWild(lucky=True):
                yield _("%(who)s asked %(other)s, and made a lucky draw.") % {"who": names[event.seat], "other": asked}
            case events.WentWild():
                yield _("%(who)s asked %(other)s, and had to Go Wild.") % {"who": names[event.seat], "other": asked}
            case events.Drew():
                yield _("%(who)s drew a card.") % {"who": names[event.seat]}
            case events.SetLaid():
                yield _("%(who)s made a set of %(kind)s.") % {"who": names[event.seat], "kind": _(_KINDS[event.card])}
            case events.SetCovered():
                about = {"who": names[event.seat], "other": names[event.target_seat], "kind": _(_KINDS[event.card])}
                yield _("%(who)s put an Oh NO! card on the %(kind)s of %(other)s.") % about
            case events.TurnStarted() if action.by is PlayedBy.TIMEOUT and action.seat is not None:
                yield _("Time ran out, so that turn was played for %(who)s.") % {"who": names[action.seat]}
            case events.SeatChanged():
                yield _(_STATUSES[event.status]) % {"who": names[event.seat]}


def _outlook(table: Table, names: Sequence[str], reader: Player, now: datetime) -> str:
    game, caller = table.game, table.calling_person
    if result := codec.RESULT.load(game.result):
        sentence = _("%(who)s has won, after a tie-break.") if result.tie_break else _("%(who)s has won.")
        return sentence % {"who": names[result.winner_seat]}
    if game.status == GameStatus.CANCELLED:
        return _("The game was called off, and has no winner.")
    if caller and game.caller is not None and game.deadline and game.deadline > now:
        sentence = _("Please move by %(time)s.") if caller.id == reader.id else _("%(who)s has until %(time)s to move.")
        return sentence % {"who": names[game.caller], "time": _moment(game.deadline, reader)}
    return _closing(table, reader)


def _closing(table: Table, reader: Player) -> str:
    if table.game.expires_at is None:
        return ""
    time = {"time": _moment(table.game.expires_at, reader)}
    if table.dealt:
        return _("The game closes on %(time)s, if nobody moves.") % time
    return _("The table is open until %(time)s.") % time


def _moment(at: datetime, reader: Player) -> str:
    """Write a time as the reader's clock shows it. The zone is named, since it may not be where they are."""
    local = at.astimezone(ZoneInfo(reader.time_zone))
    day, date, time = (formats.date_format(local, each) for each in ("l", "MONTH_DAY_FORMAT", "TIME_FORMAT"))
    zone = reader.time_zone.rpartition("/")[2].replace("_", " ") if "Etc/" not in reader.time_zone else local.tzname()
    return _("%(day)s, %(date)s, %(time)s (%(zone)s)") % {"day": day, "date": date, "time": time, "zone": zone}
