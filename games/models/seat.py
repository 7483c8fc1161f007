"""The table of seats, which holds what everyone in a game can see of each."""

from uuid import uuid4

from django.db import models
from django.db.models import Q

from games.engine.events import BotLevel, SeatStatus
from games.engine.rules import MAX_SEATS
from games.models.game import Game
from players.accounts.models import Player


class Seat(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats", db_index=False)
    bot = models.CharField(max_length=10, blank=True)
    picture = models.CharField(max_length=20, default="", db_default="", help_text="The avatar chosen for a bot.")
    status = models.CharField(max_length=10, default=SeatStatus.PLAYING.value)
    sets = models.JSONField(default=list)
    missed_turns = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    oh_nos_played = models.PositiveSmallIntegerField(default=0)
    bots_at = models.DateTimeField(null=True, help_text="When this seeker wants the empty seats filled with bots.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_per_number"),
            models.UniqueConstraint(fields=["player", "game"], name="one_seat_per_player"),
            models.CheckConstraint(condition=Q(number__lt=MAX_SEATS), name="seat_number_is_in_range"),
            models.CheckConstraint(condition=Q(status__in=[s.value for s in SeatStatus]), name="seat_status_is_known"),
            models.CheckConstraint(
                condition=Q(player__isnull=False, bot="") | (Q(player=None) & ~Q(bot="")), name="a_person_or_a_bot"
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of game {self.game_id}"

    @property
    def person_is_playing(self) -> bool:
        return self.player_id is not None and self.status == SeatStatus.PLAYING

    @property
    def level(self) -> BotLevel | None:
        """The bot's level, or None for a person."""
        return BotLevel(self.bot) if self.bot else None
