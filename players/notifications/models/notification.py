"""The inbox's table."""

from uuid import uuid4

from django.conf import settings
from django.db import models

from players.accounts.models import Player
from players.notifications import words
from players.notifications.kinds import ChildChange, NotificationKind


class Notification(models.Model):
    """An entry of the inbox. It stores only ids, and is put into words when it is read or sent."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="notifications", db_index=False)
    kind = models.CharField(max_length=20)
    game_id = models.UUIDField(null=True)
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", help_text="Who caused it.")
    picture = models.CharField(max_length=20, null=True, help_text="The actor's or a bot's, as it was at the table.")
    invitation_id = models.UUIDField(null=True)
    group_id = models.UUIDField(null=True)
    child = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    change = models.CharField(max_length=20, null=True, help_text="For CHILD_CHANGED.")
    version = models.IntegerField(null=True, help_text="The game's, so that it is known when this has been seen.")
    turn = models.PositiveSmallIntegerField(default=0, help_text="How many moves had been played by then.")
    created_at = models.DateTimeField(db_index=True)
    read = models.BooleanField(default=False)
    dispatch_at = models.DateTimeField(null=True, help_text="When to turn it into deliveries. Null once that is done.")
    had_push_address = models.BooleanField(null=True, help_text="Whether there was a device to push to, at dispatch.")
    had_email = models.BooleanField(null=True, help_text="Whether there was a confirmed address, at dispatch.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game_id", "player", "kind", "turn"], name="told_once")]
        indexes = [
            models.Index(fields=["player", "created_at"], name="inbox"),
            models.Index(fields=["player", "created_at"], condition=models.Q(read=False), name="inbox_unread"),
            models.Index(fields=["dispatch_at"], condition=models.Q(dispatch_at__isnull=False), name="to_dispatch"),
            models.Index(fields=["child"], condition=models.Q(child__isnull=False), name="about_a_child"),
        ]

    @property
    def url(self) -> str:
        """The entry's link.

        Its `as` parameter names the profile to open it with. Its `n` parameter names this entry, for the app to mark
        read.
        """
        about = NotificationKind(self.kind).about
        path, profile = about.path, self.child_id if about.opens_as_child else self.player_id
        if about.opens_as_child and self.invitation_id:
            path = NotificationKind.INVITED.about.path
        if "{invitation_id}" in path and self.invitation_id is None:  # Release 1.0.0 stored such entries.
            path = "/inbox"
        return f"{settings.PUBLIC_URL}{path.format_map(vars(self))}?as={profile}&n={self.id}"

    @property
    def title(self) -> str:
        return self.in_words(self.player.language)[0]

    @property
    def body(self) -> str:
        return self.in_words(self.player.language)[1]

    @property
    def child_change(self) -> ChildChange | None:
        return ChildChange(self.change) if self.change else None

    def in_words(self, language: str) -> tuple[str, str]:
        """Return the entry's title and body in a language."""
        child = self.child.avatar if self.child else None
        return words.say(NotificationKind(self.kind), language, who=self.picture, child=child, change=self.child_change)
