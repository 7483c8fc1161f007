"""One game, played through the real services on a clock that runs from the past up to the present."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from random import Random
from uuid import UUID

from django.db.models import F, OuterRef, Subquery

from games.bots import levels
from games.engine import views
from games.engine.events import BotLevel
from games.lobby import services as lobby
from games.lobby.setups import Setup
from games.models import UNFINISHED, DueFor, PlayedBy
from games.play import absences, autoplay
from games.play import services as play
from games.selectors import tables
from games.selectors.tables import Table
from ohno_service.management.sample.families import Family
from players.accounts.selectors.actors import Actor
from players.notifications.delivery import dispatch, outbox
from players.notifications.models import Attempt, Delivery, Notification, Outcome, Status
from players.notifications.transports.parcel import NotSent


class Plot(Enum):
    USUAL = auto()
    NOBODY_JOINS = auto()
    HOST_LEAVES = auto()
    ONE_RESIGNS = auto()
    ONE_VANISHES = auto()
    ALL_VANISH = auto()


@dataclass
class Story:
    family: Family
    plot: Plot
    random: Random
    now: datetime
    end: datetime

    def tell(self) -> UUID:
        most = 2 if self.plot is Plot.ALL_VANISH else len(self.family.members)
        seated = self.random.sample(self.family.members, self.random.randint(2, most))
        bots = (BotLevel.EASY,) if len(seated) < 4 and self.random.random() < 0.2 else ()
        game = lobby.create_game(seated[0], Setup(len(seated) + len(bots), bots=bots), now=self.now)
        if self.plot is Plot.HOST_LEAVES:
            lobby.leave_game(seated[0], game.id, now=self.now)
        elif self.plot is not Plot.NOBODY_JOINS:
            for guest in seated[1:]:
                self.now = min(self.now + self._thinking() / 4, self.end)
                lobby.join_game(guest, game.invite_code or "", now=self.now)
        table: Table | None = tables.load(game.id)
        while table and table.game.status in UNFINISHED:
            table = self._next(table, seated)
        self._deliver(game.id)
        return game.id

    def _next(self, table: Table, seated: list[Actor]) -> Table | None:
        """Play the Caller's move or run the sweep, whichever comes first.

        Return the table afterwards, or None once the present is reached.
        """
        game, person = table.game, table.calling_person
        assert game.due_at
        moves_at = self.now + (timedelta(seconds=8) if game.mid_turn else self._thinking())
        last = person is not None and person.id == seated[-1].player_id and game.turns > 6
        forgets = Random(f"{game.id} {game.turns}").random() < self.family.forgetfulness
        vanished = (last and self.plot is Plot.ONE_VANISHES) or (game.turns > 3 and self.plot is Plot.ALL_VANISH)
        absent = person is None or forgets or vanished
        sweeps = absent or game.due_at <= moves_at
        self.now = max(game.due_at, self.now) + timedelta(seconds=1) if sweeps else moves_at
        if self.now > self.end and not (game.due_for == DueFor.BOT or game.due_at <= self.end):
            return None
        self.now = min(self.now, self.end)
        if sweeps:
            autoplay.advance(game.id, now=self.now)
        elif last and self.plot is Plot.ONE_RESIGNS:
            absences.resign(seated[-1], game.id, now=self.now)
        else:
            assert person and game.caller is not None
            move = levels.choose(BotLevel.EASY, views.view(table.state, game.caller), (), self.random)
            return play.submit(play.Command(game.id, move, game.version, PlayedBy.PLAYER, person.id), now=self.now)[0]
        return tables.load(game.id)

    def _thinking(self) -> timedelta:
        return self.family.pace * self.random.expovariate(1)

    def _deliver(self, game_id: UUID) -> None:
        """Record made-up delivery outcomes for a game's notifications. Nothing is sent."""
        told = Notification.objects.filter(game_id=game_id)
        dispatch.fan_out_these(list(told.values_list("id", flat=True)), self.end)
        deliveries, at = Delivery.objects.filter(notification__in=told), F("created_at")
        deliveries.update(created_at=Subquery(told.filter(id=OuterRef("notification_id")).values("created_at")))
        deliveries.update(status=Status.SENT, outcome=Outcome.SENT, tries=1, ready_at=at, due_at=None, finished_at=at)
        sent = []
        for delivery in deliveries:
            if self.random.random() < 0.02:
                outbox.record_not_sent(delivery, NotSent(Outcome.REFUSED, "400"), now=delivery.created_at)
            else:
                sent.append(Attempt(delivery=delivery, at=delivery.created_at, outcome=Outcome.SENT))
        Attempt.objects.bulk_create(sent)
