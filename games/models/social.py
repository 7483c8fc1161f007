"""The tables of invitations, match queues, reactions and ratings."""

from datetime import datetime
from enum import StrEnum
from uuid import uuid4

from django.db import models
from django.db.models import Q

from games.models.game import Game, GameStatus
from players.accounts.models import Player


class InvitationStatus(StrEnum):
    """Where an invitation stands. REMOVED: the host has taken the player out of the lobby."""

    OPEN = "OPEN"
    ACCEPTED = "ACCEPTED"
    DECLINED = "DECLINED"
    WITHDRAWN = "WITHDRAWN"
    REMOVED = "REMOVED"


class Invitation(models.Model):
    """An invitation to a lobby. It lasts as long as the lobby, and changes only under its game's lock."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations", db_index=False)
    inviter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    invitee = models.ForeignKey(Player, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, default=InvitationStatus.OPEN.value)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "invitee"], name="one_invitation_per_game")]

    @property
    def is_rematch(self) -> bool:
        return self.game.is_rematch

    @property
    def seat_count(self) -> int:
        return self.game.seat_count

    @property
    def turn_seconds(self) -> int | None:
        return self.game.turn_seconds

    @property
    def expires_at(self) -> datetime | None:
        return self.game.expires_at if self.game.status == GameStatus.WAITING else None


class MatchQueue(models.Model):
    """A row that matchmaking locks, so that players who want the same kind of game are seated one at a time.

    It holds nothing else: the queue itself is the waiting games that have its name.
    """

    name = models.CharField(primary_key=True, max_length=30)


class Emote(StrEnum):
    """All that players can say to each other."""

    HELLO = "HELLO"
    WELL_PLAYED = "WELL_PLAYED"
    OH_NO = "OH_NO"
    LAUGH = "LAUGH"
    WOW = "WOW"
    THANKS = "THANKS"
    LOVE = "LOVE"
    GOOD_GAME = "GOOD_GAME"


class Reaction(models.Model):
    """One recipient's copy of a reaction.

    Each recipient has their own row, so blocks and muting are applied only once, when the reaction is sent.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField(help_text="The sender's.")
    recipient = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    emote = models.CharField(max_length=20)
    seen = models.BooleanField(default=True, db_default=True)
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["recipient", "created_at"], name="reactions_to_me")]


class Unrated(models.Model):
    """A rated game that has not been counted yet.

    Counting a game deletes this row, so a game whose end is processed twice is still counted only once.
    """

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")


class Rating(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(help_text="The rating as shown, worked out from mu and sigma.")
    games = models.PositiveIntegerField(default=0)
    listed = models.BooleanField(default=True)

    class Meta:
        indexes = [models.Index(fields=["-points", "player"], condition=Q(listed=True), name="leaderboard")]
