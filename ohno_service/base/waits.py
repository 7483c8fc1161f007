"""Telling a player how long to wait, in the active language."""

from math import ceil

from django.utils.translation import gettext, gettext_noop, ngettext

from ohno_service.base.errors import Refusal
from ohno_service.base.reasons import Reason

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
# These take the place of a reason's own words when the refusal has a wait.
_WORDS = {
    Reason.TOO_FAST: gettext_noop("Too many tries. Try again %(when)s."),
    Reason.INVITED_TOO_OFTEN: gettext_noop(
        "You have invited them several times. Wait for them to invite you, or try again %(when)s."
    ),
}


def say(refusal: Refusal) -> str | None:
    """Return a refusal's message with the time to wait in it, or None if it has no such message."""
    if refusal.retry_after and refusal.reason in _WORDS:
        return gettext(_WORDS[refusal.reason]) % {"when": _when(refusal.retry_after)}
    return None


def _when(seconds: int) -> str:
    """Put a wait into words. It is rounded up, so that whoever waits that long is not refused again."""
    if seconds < _MINUTE:
        words = ngettext("in %(count)s second", "in %(count)s seconds", count := seconds)
    elif seconds < 2 * _HOUR:
        words = ngettext("in %(count)s minute", "in %(count)s minutes", count := ceil(seconds / _MINUTE))
    elif seconds < 2 * _DAY:
        words = ngettext("in %(count)s hour", "in %(count)s hours", count := ceil(seconds / _HOUR))
    else:
        words = ngettext("in %(count)s day", "in %(count)s days", count := ceil(seconds / _DAY))
    return words % {"count": count}
