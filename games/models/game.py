"""The table of games, with each game's public state, its clock, and the time at which it is next due."""

from enum import StrEnum
from uuid import uuid4

from django.db import models
from django.db.models import F, Q

from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.models.origins import REMATCHES, Origin
from players.accounts.models import Player


class GameStatus(StrEnum):
    """WAITING for the deal, ACTIVE, FINISHED with a result, or CANCELLED without one."""

    WAITING = "WAITING"
    ACTIVE = "ACTIVE"
    FINISHED = "FINISHED"
    CANCELLED = "CANCELLED"


UNFINISHED = (GameStatus.WAITING.value, GameStatus.ACTIVE.value)


# The version of the fair-play terms that new games are dealt under. Stored games keep theirs. Since version 2, a game
# among strangers on a short clock has no pauses, and a seat that ends AWAY is rated as if it had resigned.
NEWEST_TERMS = 2
_SHORT_CLOCK_SECONDS = 3600


class DueFor(StrEnum):
    """The kind of automatic step that a game is next due for.

    Each kind has its own sweep, so that slow bots never delay a timeout.
    """

    BOT = "BOT"
    CLOCK = "CLOCK"


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    status = models.CharField(max_length=10, choices=[(s.value, s.title()) for s in GameStatus], default="WAITING")
    version = models.IntegerField(default=0, help_text="The number of the last action.")
    revision = models.IntegerField(default=0, help_text="Counts every write, secret ones too. Never shown to players.")
    public_changes = models.IntegerField(default=0, db_default=0, help_text="Those that all can see and are no action.")

    origin = models.CharField(max_length=20, default=Origin.CODE.value)
    host = models.ForeignKey(Player, models.PROTECT, null=True, related_name="hosted_games", db_index=False)
    invite_code = models.CharField(max_length=8, null=True)
    create_key = models.CharField(max_length=64, null=True, help_text="The hash of the host's retry key.")
    create_digest = models.CharField(max_length=64, blank=True, help_text="The hash of what the host asked for.")
    seat_count = models.PositiveSmallIntegerField()
    auto_start = models.BooleanField(default=True)
    rules = models.JSONField()
    rules_version = models.PositiveSmallIntegerField(null=True)
    turn_seconds = models.PositiveIntegerField(null=True)
    queue = models.CharField(max_length=30, null=True, help_text="The match queue that fills it, if one does.")
    code_introduces = models.BooleanField(
        default=True, db_default=True, help_text="False once a stranger has sat here, and so may know the invite code."
    )
    terms = models.PositiveSmallIntegerField(
        default=1, db_default=1, help_text="Of fair play, as they were at the deal."
    )
    rated = models.BooleanField(default=False)
    rematch_id = models.UUIDField(null=True)
    season_id = models.UUIDField(null=True)
    group_id = models.UUIDField(null=True, help_text="The season's group, whose members may watch.")
    bots_finish = models.BooleanField(default=False, db_default=False, help_text="Its round has been ended.")

    commitment = models.CharField(max_length=64, blank=True)
    caller = models.PositiveSmallIntegerField(null=True)
    mid_turn = models.BooleanField(default=False)
    pile_count = models.PositiveSmallIntegerField(default=0)
    result = models.JSONField(null=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text="From the result, so that SQL can count wins.")
    cancel_reason = models.CharField(max_length=20, blank=True)

    turns = models.PositiveSmallIntegerField(default=0, help_text="Turns begun, so the number of this one.")
    moves = models.PositiveSmallIntegerField(default=0)
    timeouts = models.PositiveSmallIntegerField(default=0)
    stand_ins = models.PositiveSmallIntegerField(default=0)
    told_turn = models.PositiveSmallIntegerField(default=0, help_text="The last turn that its Caller knows of.")
    missed_turn = models.PositiveSmallIntegerField(default=0, help_text="The last turn that ran out of time.")
    nudged_turn = models.PositiveSmallIntegerField(default=0)

    deadline = models.DateTimeField(null=True)
    deadline_cap = models.DateTimeField(null=True, help_text="No change of quiet hours moves the deadline past this.")
    pauses = models.JSONField(null=True, help_text="The Caller's pauses that the deadline was worked out with.")
    remind_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)

    due_at = models.DateTimeField(null=True)
    due_for = models.CharField(max_length=5, blank=True)
    held_until = models.DateTimeField(null=True, help_text="Sweeps pass over it until then: it is claimed or broken.")
    failures = models.PositiveIntegerField(default=0, help_text="Automatic steps that raised since the last write.")

    created_at = models.DateTimeField(db_index=True)
    dealt_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    updated_at = models.DateTimeField(help_text="The last change that its players can see.")
    end_noted = models.BooleanField(
        default=False, db_default=False, help_text="Whether its end has been passed on to the consumers of that fact."
    )

    class Meta:
        indexes = [
            models.Index(fields=["due_for", "due_at"], condition=Q(due_at__isnull=False), name="games_due"),
            models.Index(fields=["ended_at"], condition=Q(ended_at__isnull=False), name="games_ended"),
            models.Index(
                fields=["ended_at"], condition=Q(ended_at__isnull=False, end_noted=False), name="ends_to_note"
            ),
            models.Index(
                fields=["queue", "created_at"], condition=Q(status="WAITING", queue__isnull=False), name="games_seeking"
            ),
            models.Index(fields=["group_id", "ended_at"], condition=Q(group_id__isnull=False), name="games_of_groups"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["invite_code"], name="one_game_per_code"),
            models.UniqueConstraint(fields=["host", "create_key"], name="one_game_per_key"),
            models.CheckConstraint(condition=Q(status__in=[s.value for s in GameStatus]), name="game_status_is_known"),
            models.CheckConstraint(condition=Q(seat_count__range=(MIN_SEATS, MAX_SEATS)), name="two_to_five_seats"),
            models.CheckConstraint(
                condition=Q(status="ACTIVE", caller__isnull=False, caller__lt=F("seat_count"), pile_count__gt=0)
                | (~Q(status="ACTIVE") & Q(caller=None)),
                name="only_active_games_have_a_caller",
            ),
            models.CheckConstraint(
                condition=Q(status="FINISHED", result__isnull=False) | (~Q(status="FINISHED") & Q(result__isnull=True)),
                name="only_finished_games_have_a_result",
            ),
            models.CheckConstraint(
                condition=~Q(status__in=UNFINISHED) | Q(due_at__isnull=False), name="unfinished_games_are_due_some_day"
            ),
        ]

    def __str__(self) -> str:
        return f"Game {self.id}"

    @property
    def among_strangers(self) -> bool:
        return Origin(self.origin).is_for_strangers

    @property
    def is_rematch(self) -> bool:
        return self.origin in REMATCHES

    @property
    def pauses_allowed(self) -> bool:
        short_clock = self.turn_seconds is not None and self.turn_seconds < _SHORT_CLOCK_SECONDS
        return not (self.among_strangers and short_clock) or (self.dealt_at is not None and self.terms < 2)

    @property
    def away_forfeits(self) -> bool:
        return self.terms >= 2
