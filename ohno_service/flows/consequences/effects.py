"""The kinds of consequence that an action can have, and the sentence for each."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_noop as _

from players.families.models import ConsentKind


class Effect(StrEnum):
    """What happens. More kinds may be added, so show a consequence's `text` for one that you do not know."""

    DELETED = "DELETED"
    GUARDIANS_LOSE_CHILD = "GUARDIANS_LOSE_CHILD"
    CHILD_STAYS = "CHILD_STAYS"
    SIGNED_OUT = "SIGNED_OUT"
    TOLD_TO_PAIR = "TOLD_TO_PAIR"
    CONSENT_WITHDRAWN = "CONSENT_WITHDRAWN"
    FRIENDSHIP_ENDED = "FRIENDSHIP_ENDED"
    GROUP_DELETED = "GROUP_DELETED"
    GROUP_LEFT = "GROUP_LEFT"
    NEW_ORGANISER = "NEW_ORGANISER"
    SEASON_CANCELLED = "SEASON_CANCELLED"
    SEASON_FINISHED = "SEASON_FINISHED"
    GAME_RESIGNED = "GAME_RESIGNED"
    GAME_CALLED_OFF = "GAME_CALLED_OFF"
    GAME_PLAYED_OUT = "GAME_PLAYED_OUT"
    LOBBY_CANCELLED = "LOBBY_CANCELLED"
    LOBBY_LEFT = "LOBBY_LEFT"
    NEW_INVITE_CODE = "NEW_INVITE_CODE"


@dataclass(frozen=True, slots=True)
class Change:
    """One consequence, with ids in place of names. `previews.Consequence` describes the fields."""

    effect: Effect
    players: Sequence[UUID] = ()
    others: Sequence[UUID] = ()
    group_name: str | None = None
    device_count: int = 0
    consent: ConsentKind | None = None


_SENTENCES = {
    Effect.DELETED: _("Deleted for good, with their results and stickers: %(players)s."),
    Effect.GUARDIANS_LOSE_CHILD: _("%(players)s is also gone for %(others)s, who will be told."),
    Effect.CHILD_STAYS: _("%(players)s stays, in the care of %(others)s."),
    Effect.TOLD_TO_PAIR: _("%(others)s will be told to pair %(players)s again."),
    Effect.FRIENDSHIP_ENDED: _("%(players)s and %(others)s are no longer friends."),
    Effect.GROUP_DELETED: _("The group “%(group)s” is deleted, with its seasons."),
    Effect.GROUP_LEFT: _("%(players)s leaves the group “%(group)s”."),
    Effect.NEW_ORGANISER: _("%(players)s becomes the organiser of “%(group)s”."),
    Effect.SEASON_CANCELLED: _("The season of “%(group)s” is called off, and has no podium."),
    Effect.SEASON_FINISHED: _("This is the last round, so the season of “%(group)s” ends."),
    Effect.GAME_RESIGNED: _("A game against %(others)s is resigned for %(players)s."),
    Effect.GAME_CALLED_OFF: _("The game of %(players)s is called off."),
    Effect.GAME_PLAYED_OUT: _("Bots finish the game of %(players)s."),
    Effect.LOBBY_CANCELLED: _("A game that has not started is cancelled for %(players)s."),
    Effect.LOBBY_LEFT: _("A game that has not started goes on without %(players)s."),
    Effect.NEW_INVITE_CODE: _("The game that waits for players with %(players)s gets a new invite code."),
}
_RESIGNED_ALONE = _("A game is resigned for %(players)s.")
# The consent to pushes is left out, because it goes only with its device.
WITHDRAWALS = {
    ConsentKind.PLAY: _("%(players)s cannot play until that is allowed again."),
    ConsentKind.STRANGERS: _("%(players)s is no longer matched with strangers."),
    ConsentKind.PUBLIC_LISTS: _("%(players)s no longer appears on the leaderboard."),
    ConsentKind.WATCHERS: _("Only guardians and groups can still watch %(players)s."),
}


def sentence(change: Change, names: Mapping[UUID, str]) -> str:
    """Return what happens as one sentence, in the active language."""
    if change.effect is Effect.SIGNED_OUT:
        words = ngettext(
            "%(players)s is signed out on %(count)d device.",
            "%(players)s is signed out on %(count)d devices.",
            change.device_count,
        )
    elif change.consent:
        words = gettext(WITHDRAWALS[change.consent])
    elif change.effect is Effect.GAME_RESIGNED and not change.others:
        words = gettext(_RESIGNED_ALONE)
    else:
        words = gettext(_SENTENCES[change.effect])
    return words % {
        "players": ", ".join(_isolated(names[each]) for each in change.players),
        "others": ", ".join(_isolated(names[each]) for each in change.others),
        "group": _isolated(change.group_name or ""),
        "count": change.device_count,
    }


def _isolated(name: str) -> str:
    """Keep a right-to-left name from reordering the sentence around it."""
    is_right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_right_to_left else name
