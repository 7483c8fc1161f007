"""The types that describe a kind of notification: its words, its link, when it is mailed, and when it ends."""

from dataclasses import dataclass
from enum import Enum, auto

_GAME = "/games/{game_id}"


class Mail(Enum):
    """When a kind is mailed, unless the player has chosen otherwise."""

    ALWAYS = auto()
    WITHOUT_PUSH = auto()
    NEVER = auto()


class While(Enum):
    """A condition on a notification and on what it tells of. `games.selectors.conditions` has the SQL of each."""

    ALWAYS = auto()
    """It never ends."""
    MY_MOVE = auto()
    """The game still waits for the same move of the reader's."""
    NOBODY_HAS_MOVED = auto()
    """The game is running, and has had no move since."""
    PLAY_HAS_NOT_REACHED_ME = auto()
    """The reader is playing, and has had no turn since."""
    PLAYING = auto()
    """The game is running, and the reader plays their own seat."""
    TURNS_ARE_MISSED = auto()
    """The reader is playing, and has not moved since their time ran out."""
    AWAY = auto()
    """The game is running, and a stand-in has the reader's seat."""
    UNSEEN = auto()
    """The reader has not marked the game seen as far as this."""
    UNSEEN_AND_RUNNING = auto()
    """The game is running, and the reader has not marked it seen as far as this."""
    INVITED = auto()
    """The reader's invitation to the game is open."""
    DECLINE_IS_NEWS = auto()
    """The actor has not been invited again, and the reader has neither left the lobby nor seen the deal."""
    UNSEATED = auto()
    """The reader has no seat in the game."""
    ANSWER_IS_AWAITED = auto()
    """A friendship with the actor waits for the reader, or for their approval as a parent."""
    FRIEND_IS_NEW = auto()
    """The actor is the reader's friend, and the two have not shared a table since."""
    ASKING = auto()
    """The actor waits to be let in to the group."""
    CHILD_SITS_WITH_ACTOR = auto()
    """The game is running, the reader's child still has the actor blocked, and neither of the two has resigned."""
    CHILD_IS_WAITED_FOR = auto()
    """The entry is unread, and the reader's child has not answered its invitation, or has not moved in person since."""


@dataclass(frozen=True, slots=True)
class About:
    """The words, link and mail rule of a kind of notification.

    No sentence may hold a name or a card. The placeholders `who` and `child` are filled with pictures, to which a mail
    adds names. `what` is filled with the words of a `ChildChange`.
    """

    title: str
    body: str
    body_with_actor: str = ""
    path: str = _GAME
    mail: Mail = Mail.NEVER
    priority: int | None = None
    """An unsent alert is replaced by one about the same game that is at least as new and has a higher priority."""
    compulsory: bool = False
    """Whether it is pushed whatever the preferences say. Its sender, and no alert, mails about it."""
    opens_as_child: bool = False
    """Whether its link opens the child's own screen, as the child."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry(About):
    """The full description of a kind of notification: `About`, and the conditions that end its alert and entry."""

    sent_while: While
    """Once this ends, an alert that has not gone yet is dropped as out of date."""
    unread_while: While
    """Once this ends, the entry has been dealt with, and is marked read."""
