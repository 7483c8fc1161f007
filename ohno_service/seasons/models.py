"""Seasons, with their players and tables, and the stickers that players have earned."""

from enum import StrEnum
from uuid import uuid4

from django.db import models
from django.db.models import Q

from ohno_service.seasons.standings import Tally
from players.accounts.models import Player
from players.groups.models import Group


class SeasonStatus(StrEnum):
    """RUNNING, FINISHED with a podium, or CANCELLED without one."""

    RUNNING = "RUNNING"
    FINISHED = "FINISHED"
    CANCELLED = "CANCELLED"


class SeasonPairing(StrEnum):
    """ROUND_ROBIN makes each meet as many others as can be. SWISS seats those with like stars together."""

    ROUND_ROBIN = "ROUND_ROBIN"
    SWISS = "SWISS"


class Season(models.Model):
    """A series of rounds that a group plays. Lock it before changing it, its entries or its sittings."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, default=SeasonStatus.RUNNING.value)
    round = models.PositiveSmallIntegerField(default=1)
    rounds = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()
    pairing = models.CharField(max_length=20)
    turn_seconds = models.PositiveIntegerField(null=True)
    round_seconds = models.PositiveIntegerField(null=True)
    rules = models.JSONField(default=dict, db_default={}, help_text="The house rules of its games.")
    round_ends_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, help_text="When it next needs a look. Null once all its games are over.")
    created_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="seasons_due")]
        constraints = [
            models.UniqueConstraint(fields=["group"], condition=Q(status="RUNNING"), name="one_running_season"),
            models.CheckConstraint(
                condition=~Q(status="RUNNING") | Q(due_at__isnull=False), name="running_seasons_are_due_some_day"
            ),
        ]

    def __str__(self) -> str:
        return f"Season {self.id}"

    @property
    def running(self) -> bool:
        return self.status == SeasonStatus.RUNNING


class Entry(models.Model):
    """One player's part in a season, with their totals so far."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField(
        help_text="It stands for the entry at tables, since a merge changes the player."
    )
    playing = models.BooleanField(default=True, help_text="Whether they are dealt in, while they are in the group.")
    stars = models.PositiveSmallIntegerField(default=0)
    score = models.SmallIntegerField(default=0)
    games = models.PositiveSmallIntegerField(default=0)
    wins = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "season"], name="one_entry_per_season")]

    @property
    def tally(self) -> Tally:
        return Tally(self.stars, self.score, self.games, self.wins)


class Sitting(models.Model):
    """One table in one round of a season. A round's sittings are created together, then dealt, and then counted."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    season = models.ForeignKey(Season, models.CASCADE, related_name="sittings", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    entries = models.JSONField(help_text="The numbers of its entries, by seat.")
    game_id = models.UUIDField(null=True, help_text="Null until it is dealt, and for good if nobody was left to sit.")
    done = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "round", "number"], name="one_sitting_per_number")]


class StickerKind(StrEnum):
    """A first set of each animal, a first finished game, win and Oh NO! card played, and a season played to its end."""

    BEAR = "BEAR"
    ELEPHANT = "ELEPHANT"
    FOX = "FOX"
    FROG = "FROG"
    GIRAFFE = "GIRAFFE"
    LION = "LION"
    MONKEY = "MONKEY"
    OWL = "OWL"
    PANDA = "PANDA"
    PENGUIN = "PENGUIN"
    TIGER = "TIGER"
    ZEBRA = "ZEBRA"
    FIRST_GAME = "FIRST_GAME"
    FIRST_WIN = "FIRST_WIN"
    FIRST_OH_NO = "FIRST_OH_NO"
    FINISHED_SEASON = "FINISHED_SEASON"


class Sticker(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=20)
    game_id = models.UUIDField(null=True)
    earned_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="earned_once")]
