"""Putting a notification into words, in its reader's language."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.template.loader import render_to_string
from django.utils import translation

from ohno_service.base import ids
from players.notifications import kinds, words
from players.notifications.delivery import unsubscribe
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


@dataclass(frozen=True, slots=True)
class Letter:
    text: str
    html: str
    unsubscribe_url: str
    subject: str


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


def letter(notification: Notification, said: Alert, company: list[str], guardian_id: UUID | None) -> Letter:
    """Write the mail for an entry. `company` holds the pictures of the other players in its game."""
    url = unsubscribe.link(notification.player_id, guardian_id)
    player = notification.player
    context: dict[str, Any] = {
        "alert": said,
        "for_child": words.emoji(player.avatar) if player.is_child else "",
        "company": " ".join(map(words.emoji, company)),
        "unsubscribe_url": url,
    }
    with translation.override(said.language):
        text, html = (render_to_string(f"notifications/mail.{form}", context) for form in ("txt", "html"))
    return Letter(text, html, url, " ".join(filter(None, [context["for_child"], said.title])))
