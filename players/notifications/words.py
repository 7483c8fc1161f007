"""What each kind of notification says. No sentence has room for a name or a card."""

from pathlib import Path

from django.utils import translation
from django.utils.translation import gettext_noop

from players.notifications.kinds import NotificationKind as Kind

LOCALE = Path(__file__).parent / "locale"
LANGUAGES = {"en", *(translation.to_language(folder.name) for folder in LOCALE.iterdir())}

SENTENCES = {
    Kind.GAME_STARTED: (gettext_noop("Your game has started"), gettext_noop("The cards are dealt. Take a look!")),
    Kind.YOUR_TURN: (gettext_noop("It's your turn"), gettext_noop("Your Oh NO! game is waiting for you.")),
    Kind.TURN_REMINDER: (gettext_noop("Time is running out"), gettext_noop("Make your move soon.")),
    Kind.TURN_MISSED: (gettext_noop("You missed a turn"), gettext_noop("Time ran out, so we moved for you.")),
    Kind.GAME_OVER: (gettext_noop("The game is over"), gettext_noop("See how it ended.")),
    Kind.SEAT_AWAY: (
        gettext_noop("A bot is playing for you"),
        gettext_noop("You can take your seat back while the game lasts."),
    ),
    Kind.GAME_EXPIRING: (gettext_noop("Your game will close soon"), gettext_noop("One move keeps it going.")),
    Kind.OPPONENT_LEFT: (gettext_noop("A player has left"), gettext_noop("See how your game stands.")),
    Kind.INVITED: (gettext_noop("You are invited"), gettext_noop("Someone would like to play Oh NO! with you.")),
    Kind.NUDGED: (gettext_noop("A friendly nudge"), gettext_noop("Someone is waiting for your move.")),
    Kind.FRIEND_REQUEST: (gettext_noop("A friend request"), gettext_noop("Someone would like to be your friend.")),
    Kind.FRIEND_ACCEPTED: (gettext_noop("You have a new friend"), gettext_noop("Your friend request was accepted.")),
}


def language_for(wanted: str) -> str:
    """The nearest language that there are words for: es-MX gets es."""
    tag = wanted.lower().replace("_", "-")
    return next((each for each in (tag, tag.partition("-")[0]) if each in LANGUAGES), "en")
