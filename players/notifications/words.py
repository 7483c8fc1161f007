"""Translating a notification's title and body into a player's language."""

from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.utils import translation

from players.accounts.models import Avatar
from players.notifications.kinds import ChildChange
from players.notifications.kinds import NotificationKind as Kind

LOCALE = Path(__file__).parent / "locale"
_CATALOGUES = [each for root in (LOCALE, *settings.LOCALE_PATHS) for each in Path(root).glob("*/LC_MESSAGES")]
LANGUAGES = {"en", *(translation.to_language(each.parent.name) for each in _CATALOGUES)}

BOT = translation.gettext_noop("Bot")

_PICTURES = dict(zip(Avatar, "🐱🐶🐰🐨🐢🐳🦄🦖🦋🚀🌈⭐", strict=True))


def emoji(avatar: str) -> str:
    return _PICTURES[Avatar(avatar)]


@lru_cache(maxsize=2048)
def say(
    kind: Kind, language: str, *, who: str | None, child: str | None, change: ChildChange | None = None
) -> tuple[str, str]:
    """Return an alert's title and body in a language. `who` and `child` are avatars."""
    with translation.override(language_for(language)):
        text = body(kind, who=who and emoji(who), child=emoji(child or Avatar.STAR), change=change)
        return translation.gettext(kind.about.title), text


def body(kind: Kind, *, who: str | None, child: str, change: ChildChange | None) -> str:
    """Return an alert's sentence in the active language. `who` and `child` are put into it as they are."""
    sentence = kind.about.body_with_actor if who and kind.about.body_with_actor else kind.about.body
    what = translation.gettext(change.words) if change else ""
    return translation.gettext(sentence) % {"who": who, "child": child, "what": what, "app_name": settings.APP_NAME}


def language_for(wanted: str) -> str:
    """Return the nearest language that has a translation, such as es for es-MX, or else English."""
    return nearest(wanted) or "en"


def nearest(wanted: str) -> str:
    """Return the longest start of a language tag that has a translation, or "" if none has."""
    parts = wanted.lower().replace("_", "-").split("-")[:4]
    return next((tag for size in range(len(parts), 0, -1) if (tag := "-".join(parts[:size])) in LANGUAGES), "")
