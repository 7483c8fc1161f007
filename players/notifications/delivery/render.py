"""Putting a notification into the words and data of an alert, in its reader's language."""

from dataclasses import dataclass

from ohno_service.base import ids
from players.notifications import kinds, words
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification


@dataclass(frozen=True, slots=True)
class Alert:
    title: str
    body: str
    language: str
    collapse_key: str
    data: dict[str, str]
    badge: int

    @property
    def category(self) -> str:
        """The alert's notification category on iOS. Its Android channel is the same text in lower case."""
        return self.data["kind"]


def alert(notification: Notification, badge: int = 0, *, language: str | None = None) -> Alert:
    """Return what a push or a mail says of an entry. It is in the player's language, unless another is given."""
    language = words.language_for(language or notification.player.language)
    title, body = notification.in_words(language)
    game_id, about = notification.game_id, kinds.KINDS[NotificationKind(notification.kind)]
    data = {
        "notification_id": notification.id,
        "kind": notification.kind,
        "player_id": notification.player_id,
        "url": notification.url,
        "badge": badge,
        "game_id": game_id,
        "invitation_id": notification.invitation_id,
        "child_id": notification.child_id,
        "group_id": notification.group_id,
        "actor_picture": notification.picture,
    }
    # The collapse key names the player, as two children may share a tablet and a game. Web Push allows 32 characters.
    of_what = notification.group_id or notification.child_id
    subject = game_id if game_id and about.priority is not None else f"{notification.kind}:{of_what}"
    return Alert(
        title=title,
        body=body,
        language=language,
        collapse_key=ids.digest(f"{notification.player_id}:{subject}")[:32],
        data={name: str(value) for name, value in data.items() if value is not None},
        badge=badge,
    )
