"""Writing the mail for a notification, with the names that its reader may see."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Reader
from players.notifications import words
from players.notifications.delivery import unsubscribe
from players.notifications.delivery.render import Alert
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification


@dataclass(frozen=True, slots=True)
class Score:
    picture: str
    name: str
    points: int


@dataclass(frozen=True, slots=True)
class GameReport:
    """What a mail says of a game, in the reader's words. Mail gets forwarded, so it names no card in any hand."""

    opponents: tuple[str, ...] = ()
    happened: tuple[str, ...] = ()
    scores: tuple[Score, ...] = ()
    outlook: str = ""
    """Who is to move and by when, or how the game ended."""


@dataclass(frozen=True, slots=True)
class Letter:
    text: str
    html: str
    unsubscribe_url: str
    subject: str


def write(notification: Notification, alert: Alert, reader: Player, game: GameReport) -> Letter:
    """Write the mail for an entry. The reader is the entry's player, or for a child one of their guardians."""
    player = notification.player
    child = player if player.is_child else notification.child
    people = [each for each in (notification.actor, child) if each]
    seen = contact.visible_profiles(people, Reader(reader.id, False, None), child.id if child else None)
    names = {key: each.display_name for key, each in seen.items()}
    actor_name = names[notification.actor_id] if notification.actor_id else ""
    childs_name = f"{words.emoji(child.avatar)} {names[child.id]}" if child else ""
    url = unsubscribe.link(player.id, reader.id if player.is_child else None)
    with translation.override(alert.language):
        name = actor_name or (_(words.BOT) if notification.game_id else "")
        who = notification.picture and f"{words.emoji(notification.picture)} {name}".strip()
        kind, change = NotificationKind(notification.kind), notification.child_change
        context: dict[str, Any] = {
            "app_name": settings.APP_NAME,
            "alert": alert,
            "body": words.body(kind, who=who, child=childs_name, change=change),
            "for_child": childs_name if player.is_child else "",
            "game": game,
            "unsubscribe_url": url,
        }
        text, html = (render_to_string(f"notifications/mail.{form}", context) for form in ("txt", "html"))
    about = [names[child.id]] if child and not player.is_child else game.opponents or [actor_name]
    subject = " · ".join(filter(None, [context["for_child"], alert.title, ", ".join(about)]))
    return Letter(text, html, url, subject)
