"""The one table of what each kind of notification says, where it leads, and how it is sent.

No sentence has room for a name or a card. `who` and `child` are pictures.
"""

from dataclasses import dataclass
from enum import Enum, auto

from django.utils.translation import gettext_noop as _

from players.notifications.kinds import NotificationKind as Kind

_GAME = "/games/{game_id}"


class Mail(Enum):
    """When a kind is mailed, unless the player has chosen otherwise."""

    ALWAYS = auto()
    WITHOUT_PUSH = auto()
    NEVER = auto()


@dataclass(frozen=True, slots=True)
class About:
    title: str
    body: str
    body_with_actor: str = ""
    path: str = _GAME
    mail: Mail = Mail.NEVER
    priority: int | None = None
    """Of the alerts that wait about one game, one gives way to any that is as new and has a higher priority."""


KINDS = {
    Kind.INVITED: About(
        _("You are invited"),
        _("Someone would like to play Oh NO! with you."),
        _("%(who)s would like to play Oh NO! with you."),
        path="/invitations/{invitation_id}",
        mail=Mail.ALWAYS,
        priority=0,
    ),
    Kind.GAME_STARTED: About(_("Your game has started"), _("The cards are dealt. Take a look!"), priority=1),
    Kind.OPPONENT_LEFT: About(
        _("A player has left"),
        _("See how your game stands."),
        _("%(who)s has left. See how your game stands."),
        priority=2,
    ),
    Kind.TURN_MISSED: About(_("You missed a turn"), _("Time ran out, so we moved for you."), priority=3),
    Kind.YOUR_TURN: About(
        _("It's your turn"),
        _("Your Oh NO! game is waiting for you."),
        _("%(who)s has moved. Your Oh NO! game is waiting for you."),
        mail=Mail.WITHOUT_PUSH,
        priority=4,
    ),
    Kind.NUDGED: About(
        _("A friendly nudge"),
        _("Someone is waiting for your move."),
        _("%(who)s is waiting for your move."),
        mail=Mail.WITHOUT_PUSH,
        priority=5,
    ),
    Kind.TURN_REMINDER: About(_("Time is running out"), _("Make your move soon."), mail=Mail.ALWAYS, priority=6),
    Kind.GAME_EXPIRING: About(
        _("Your game will close soon"), _("One move keeps it going."), mail=Mail.ALWAYS, priority=7
    ),
    Kind.SEAT_AWAY: About(
        _("A bot is playing for you"),
        _("You can take your seat back while the game lasts."),
        mail=Mail.ALWAYS,
        priority=8,
    ),
    Kind.GAME_OVER: About(_("The game is over"), _("See how it ended."), mail=Mail.WITHOUT_PUSH, priority=9),
    Kind.INVITATION_DECLINED: About(
        _("An invitation was declined"),
        _("Someone cannot play this time."),
        _("%(who)s cannot play this time."),
        mail=Mail.WITHOUT_PUSH,
    ),
    Kind.REMOVED_FROM_LOBBY: About(
        _("You are no longer at a table"),
        _("A setting has changed, so that game will start without you."),
        _("%(who)s is the host, and took you out of a game before it began."),
        path="/inbox",
        mail=Mail.WITHOUT_PUSH,
    ),
    Kind.FRIEND_REQUEST: About(
        _("A friend request"),
        _("Someone would like to be your friend."),
        _("%(who)s would like to be your friend."),
        path="/friends",
        mail=Mail.WITHOUT_PUSH,
    ),
    Kind.FRIEND_ACCEPTED: About(
        _("You have a new friend"),
        _("Your friend request was accepted."),
        _("%(who)s is now your friend."),
        path="/friends",
    ),
    Kind.APPROVAL_NEEDED: About(
        _("Your approval is needed"),
        _("A friendship of your child %(child)s is waiting for you."),
        _("May your child %(child)s be friends with %(who)s?"),
        path="/family/{child_id}",
        mail=Mail.ALWAYS,
    ),
}
# What the web app serves, and what an installed app claims.
PATHS = sorted({about.path for about in KINDS.values()})
