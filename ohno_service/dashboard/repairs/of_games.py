"""Repairs to one game, and to one delivery."""

from datetime import datetime
from typing import cast
from uuid import UUID

from django import forms

from games.lobby import setups
from games.models import UNFINISHED, GameStatus
from games.play import repairs
from games.selectors import tables
from games.selectors.tables import Table
from ohno_service.dashboard import board, links, words
from ohno_service.dashboard.repairs.kit import Details, Repair
from ohno_service.staff.models import Staff
from players.notifications.channels import Channel
from players.notifications.delivery import outbox
from players.notifications.models import Delivery


class GameRepair(Repair[Table]):
    moot = "This game is already over, or has not been dealt."

    @classmethod
    def load(cls, subject_id: UUID | None) -> Table:
        if subject_id is None:
            raise tables.no_such_game()
        return tables.load(subject_id)

    def about(self) -> str:
        names = ", ".join(words.isolated(board.seat_name(self.subject, seat)) for seat in self.subject.seats)
        return f"Game {links.short(self.subject.game.id)}: {names}"

    def state(self, subject: Table) -> object:
        return str(subject.game.status), [(str(seat.player_id), str(seat.status)) for seat in subject.seats]

    def hold(self) -> Table:
        return repairs.hold(self.subject.game.id)

    def concerns(self) -> dict[str, UUID | None]:
        return {"game_id": self.subject.game.id}

    def back(self) -> str:
        return links.game(self.subject.game.id)


class ExtendDeadline(GameRepair):
    action, title = "extend_deadline", "Extend the deadline"
    effect = "The Caller gets this much more time. If the deadline has passed, it counts from now."
    moot = "No clock is running in this game."

    hours = forms.FloatField(min_value=0.01, max_value=setups.MAX_TURN_SECONDS // 3600, initial=24)

    @classmethod
    def applies(cls, subject: Table) -> bool:
        return subject.game.deadline is not None

    def affects(self) -> list[str]:
        game = self.subject.game
        if game.caller is None or game.deadline is None:
            return []
        caller = words.isolated(board.seat_name(self.subject, self.subject.seats[game.caller]))
        return [f"{caller} gets the time. Their deadline is {game.deadline:%d %b %H:%M} UTC."]

    def state(self, subject: Table) -> object:
        return subject.game.caller, subject.game.turns, subject.game.deadline

    def run(self, now: datetime) -> Details:
        repairs.extend_deadline(self.subject.game.id, round(self.cleaned_data["hours"] * 3600), now=now)
        return {"hours": self.cleaned_data["hours"], "seat": self.subject.game.caller}


class SeatStandIn(GameRepair):
    action, title = "seat_stand_in", "Seat a stand-in"
    effect = "A bot plays the seat until the player comes back."
    moot = "This game is over, or only one person is playing it, so a stand-in would end it. To do that, cancel it."

    seat = forms.TypedChoiceField(coerce=int)

    @classmethod
    def applies(cls, subject: Table) -> bool:
        return subject.game.status == GameStatus.ACTIVE and sum(seat.person_is_playing for seat in subject.seats) > 1

    def prepare(self) -> None:
        table = self.subject
        playing = [(seat.number, board.seat_name(table, seat)) for seat in table.seats if seat.person_is_playing]
        cast(forms.ChoiceField, self.fields["seat"]).choices = playing
        self.initial = {"seat": table.game.caller}

    def state(self, subject: Table) -> object:
        """Return the game's state and version, because a player who has just moved needs no stand-in."""
        return super().state(subject), subject.game.version

    def run(self, now: datetime) -> Details:
        repairs.seat_stand_in(self.subject.game.id, self.cleaned_data["seat"], now=now)
        return {"seat": self.cleaned_data["seat"]}


class CancelGame(GameRepair):
    action, title, grave = "cancel_game", "Cancel the game", True
    effect = "The game ends with no result, and its players are told. This cannot be undone."

    @classmethod
    def applies(cls, subject: Table) -> bool:
        return subject.game.status in UNFINISHED

    def affects(self) -> list[str]:
        return ["It is a season's game, and will count for nobody."] if self.subject.game.season_id else []

    def state(self, subject: Table) -> object:
        return super().state(subject), subject.game.version

    def run(self, now: datetime) -> Details:
        repairs.cancel_game(self.subject.game.id, now=now)
        return {}


class RevealHands(GameRepair):
    action, title = "reveal_hands", "Reveal the hands"
    effect = "You see every hand as it is now, once. The pile stays hidden."

    @classmethod
    def allowed(cls, staff: Staff) -> bool:
        return staff.may_reveal_hands

    @classmethod
    def applies(cls, subject: Table) -> bool:
        return subject.game.status == GameStatus.ACTIVE

    def run(self, now: datetime) -> Details:
        return {"version": self.subject.game.version}


class NoteOnGame(GameRepair):
    action, title = "note_on_game", "Add a note"
    effect = "Only staff see it."

    def prepare(self) -> None:
        self.fields["reason"].label = "Note"

    def state(self, subject: Table) -> object:
        return None

    def run(self, now: datetime) -> Details:
        return {}


class Resend(Repair[Delivery]):
    action, title = "resend_notification", "Resend the notification"
    effect = "It is queued again. Preferences and quiet hours still hold, and an alert that is out of date is dropped."

    @classmethod
    def load(cls, subject_id: UUID | None) -> Delivery:
        return Delivery.objects.select_related("notification__player").filter(id__in=[subject_id]).get()

    def about(self) -> str:
        told, channel = self.subject.notification, words.CHANNELS[Channel(self.subject.channel)]
        return f"“{words.plain(told.kind)}” for {words.isolated(words.name(told.player))}, by {channel}"

    def state(self, subject: Delivery) -> object:
        return subject.status, subject.finished_at

    def hold(self) -> Delivery:
        return Delivery.objects.select_for_update(no_key=True).get(id=self.subject.id)

    def concerns(self) -> dict[str, UUID | None]:
        return {"player_id": self.subject.notification.player_id, "game_id": self.subject.notification.game_id}

    def back(self) -> str:
        return links.player(self.subject.notification.player_id)

    def run(self, now: datetime) -> Details:
        outbox.resend(self.subject.id, now=now)
        return {"delivery": str(self.subject.id)}


ON_A_GAME: list[type[Repair[Table]]] = [ExtendDeadline, SeatStandIn, RevealHands, NoteOnGame, CancelGame]
