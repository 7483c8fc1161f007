"""Parsing the language tags and time zones that devices send."""

import re
from contextlib import suppress
from functools import cache
from zoneinfo import available_timezones

from ohno_service.base import accept
from ohno_service.base.errors import InvalidInput
from players.notifications import words

MAX_TAG_LENGTH = 200
# What a system adds to a locale's name: `fr_FR@rg=bezzzz` on iOS, `de_DE.UTF-8` on Linux and `zh_CN_#Hans` in Java.
_ADDITIONS = re.compile(r"(?:@|_*#|\.(?=[a-z]))(?:(?!;\s*q=)[^,])*", re.IGNORECASE)


def read_language(typed: str) -> str:
    """Return a language tag in lower case and without its extensions, or refuse it.

    Any well-formed tag is kept. Alerts fall back to English where there is no translation.
    """
    import langcodes.tag_parser  # Its tables would slow every start.

    tag = _as_tags(typed.strip()[:MAX_TAG_LENGTH])
    with suppress(ValueError):
        parts = langcodes.tag_parser.parse_tag(tag)  # type: ignore[no-untyped-call]
        tag = "-".join(value for kind, value in parts if kind not in ("extension", "private")).lower()
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}", tag):
        raise InvalidInput("language must be a tag such as 'en' or 'pt-BR'.", field="language")
    return tag


def accepted(accept_language: str) -> str:
    """Return the most wanted language of an Accept-Language header that has a translation, or "" if none has."""
    weights = accept.weights(_as_tags(accept_language[: accept.MAX_LENGTH]))
    return next(filter(None, (words.nearest(tag) for tag, weight in weights.items() if weight)), "")


def read_zone(typed: str) -> str:
    if zone := _zones().get(typed.strip().lower().replace(" ", "_")):
        return zone
    raise InvalidInput("time_zone must be an IANA name such as 'Europe/Paris'.", field="time_zone")


def _as_tags(locales: str) -> str:
    return _ADDITIONS.sub("", locales).replace("_", "-").lower()


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime", "Factory"}}
