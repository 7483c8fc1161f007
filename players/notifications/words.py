"""Translating a notification's title and body into a player's language."""

from functools import lru_cache
from pathlib import Path

from django.utils import translation

from players.accounts.models import Avatar
from players.notifications import kinds
from players.notifications.kinds import ChildChange
from players.notifications.kinds import NotificationKind as Kind

LOCALE = Path(__file__).parent / "locale"
LANGUAGES = {"en", *(translation.to_language(folder.name) for folder in LOCALE.iterdir())}

_PICTURES = dict(zip(Avatar, "🐱🐶🐰🐨🐢🐳🦄🦖🦋🚀🌈⭐", strict=True))


def emoji(avatar: str) -> str:
    return _PICTURES[Avatar(avatar)]


@lru_cache(maxsize=2048)
def say(
    kind: Kind, language: str, *, who: str | None, child: str | None, change: ChildChange | None = None
) -> tuple[str, str]:
    """Return an alert's title and body in a language. `who` and `child` are avatars."""
    about = kinds.KINDS[kind]
    body = about.body_with_actor if who and about.body_with_actor else about.body
    with translation.override(language_for(language)):
        pictures = {"who": emoji(who or Avatar.STAR), "child": emoji(child or Avatar.STAR)}
        what = translation.gettext(change.words) if change else ""
        return translation.gettext(about.title), translation.gettext(body) % {**pictures, "what": what}


def language_for(wanted: str) -> str:
    """Return the nearest language that has a translation, such as es for es-MX, or else English."""
    tag = wanted.lower().replace("_", "-")
    return next((each for each in (tag, tag.partition("-")[0]) if each in LANGUAGES), "en")
