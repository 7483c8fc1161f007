"""Putting a notification into words, in its player's language."""

from dataclasses import dataclass

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from ohno_service.base import ids
from players.notifications import unsubscribe, words
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification


@dataclass(frozen=True, slots=True)
class Alert:
    title: str
    body: str
    language: str
    collapse_key: str
    data: dict[str, str]


@dataclass(frozen=True, slots=True)
class Letter:
    text: str
    html: str
    unsubscribe_url: str


def alert(notification: Notification) -> Alert:
    language = words.language_for(notification.player.language)
    with translation.override(language):
        title, body = map(translation.gettext, words.SENTENCES[NotificationKind(notification.kind)])
    game_id = notification.game_id
    data = {
        "notification_id": str(notification.id),
        "kind": notification.kind,
        "player_id": str(notification.player_id),
        "url": f"{settings.PUBLIC_URL}/#/games/{game_id}" if game_id else f"{settings.PUBLIC_URL}/",
    }
    if game_id:
        data["game_id"] = str(game_id)
    # Per player too: two children may share a tablet and a game. Web Push allows 32 characters.
    collapse_key = ids.digest(f"{notification.player_id}:{game_id or notification.kind}")[:32]
    return Alert(title, body, language, collapse_key, data)


def letter(notification: Notification, said: Alert) -> Letter:
    url = unsubscribe.link(notification.player_id)
    context = {"alert": said, "for_child": notification.player.is_child, "unsubscribe_url": url}
    with translation.override(said.language):
        text, html = (render_to_string(f"notifications/mail.{form}", context) for form in ("txt", "html"))
    return Letter(text, html, url)
