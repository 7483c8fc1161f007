"""The kinds of notification, each with its words, its link and its rules."""

from enum import StrEnum

from django.utils.translation import gettext_noop as _

from players.notifications.about import Entry, Mail, While

_GROUP = "/groups/{group_id}"


class NotificationKind(StrEnum):
    """What a notification is about."""

    about: Entry

    def __new__(cls, value: str, *about: Entry) -> "NotificationKind":
        member = str.__new__(cls, value)
        member._value_, (member.about,) = value, about
        return member

    # fmt: off
    GAME_STARTED = "GAME_STARTED", Entry(
        _("Your game has started"),
        _("The cards are dealt. Take a look!"),
        priority=1,
        sent_while=While.PLAY_HAS_NOT_REACHED_ME,
        unread_while=While.UNSEEN_AND_RUNNING,
    )
    YOUR_TURN = "YOUR_TURN", Entry(
        _("It's your turn"),
        _("Your %(app_name)s game is waiting for you."),
        _("%(who)s has moved. Your %(app_name)s game is waiting for you."),
        mail=Mail.WITHOUT_PUSH,
        priority=4,
        sent_while=While.MY_MOVE,
        unread_while=While.MY_MOVE,
    )
    TURN_REMINDER = "TURN_REMINDER", Entry(
        _("Time is running out"),
        _("Make your move soon."),
        mail=Mail.ALWAYS,
        priority=6,
        sent_while=While.MY_MOVE,
        unread_while=While.MY_MOVE,
    )
    TURN_MISSED = "TURN_MISSED", Entry(
        _("You missed a turn"),
        _("Time ran out, so we moved for you."),
        priority=3,
        sent_while=While.TURNS_ARE_MISSED,
        unread_while=While.UNSEEN_AND_RUNNING,
    )
    GAME_OVER = "GAME_OVER", Entry(
        _("The game is over"),
        _("See how it ended."),
        mail=Mail.WITHOUT_PUSH,
        priority=9,
        sent_while=While.ALWAYS,
        unread_while=While.UNSEEN,
    )
    SEAT_AWAY = "SEAT_AWAY", Entry(
        _("A bot is playing for you"),
        _("You can take your seat back while the game lasts."),
        mail=Mail.ALWAYS,
        priority=8,
        sent_while=While.AWAY,
        unread_while=While.AWAY,
    )
    GAME_EXPIRING = "GAME_EXPIRING", Entry(
        _("Your game will close soon"),
        _("One move keeps it going."),
        mail=Mail.ALWAYS,
        priority=7,
        sent_while=While.NOBODY_HAS_MOVED,
        unread_while=While.NOBODY_HAS_MOVED,
    )
    OPPONENT_LEFT = "OPPONENT_LEFT", Entry(
        _("A player has left"),
        _("See how your game stands."),
        _("%(who)s has left. See how your game stands."),
        priority=2,
        sent_while=While.PLAYING,
        unread_while=While.UNSEEN_AND_RUNNING,
    )
    INVITED = "INVITED", Entry(
        _("You are invited"),
        _("Someone would like to play %(app_name)s with you."),
        _("%(who)s would like to play %(app_name)s with you."),
        path="/invitations/{invitation_id}",
        mail=Mail.ALWAYS,
        priority=0,
        sent_while=While.INVITED,
        unread_while=While.INVITED,
    )
    NUDGED = "NUDGED", Entry(
        _("A friendly nudge"),
        _("Someone is waiting for your move."),
        _("%(who)s is waiting for your move."),
        mail=Mail.WITHOUT_PUSH,
        priority=5,
        sent_while=While.MY_MOVE,
        unread_while=While.MY_MOVE,
    )
    FRIEND_REQUEST = "FRIEND_REQUEST", Entry(
        _("A friend request"),
        _("Someone would like to be your friend."),
        _("%(who)s would like to be your friend."),
        path="/friends",
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.ANSWER_IS_AWAITED,
        unread_while=While.ANSWER_IS_AWAITED,
    )
    FRIEND_ACCEPTED = "FRIEND_ACCEPTED", Entry(
        _("You have a new friend"),
        _("Your friend request was accepted."),
        _("%(who)s is now your friend."),
        path="/friends",
        sent_while=While.ALWAYS,
        unread_while=While.FRIEND_IS_NEW,
    )
    INVITATION_DECLINED = "INVITATION_DECLINED", Entry(
        _("An invitation was declined"),
        _("Someone cannot play this time."),
        _("%(who)s cannot play this time."),
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.ALWAYS,
        unread_while=While.DECLINE_IS_NEWS,
    )
    REMOVED_FROM_LOBBY = "REMOVED_FROM_LOBBY", Entry(
        _("You are no longer at a table"),
        _("A setting has changed, so that game will start without you."),
        _("%(who)s is the host, and took you out of a game before it began."),
        path="/inbox",
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.ALWAYS,
        unread_while=While.UNSEATED,
    )
    APPROVAL_NEEDED = "APPROVAL_NEEDED", Entry(
        _("Your approval is needed"),
        _("A friendship of your child %(child)s is waiting for you."),
        _("May your child %(child)s be friends with %(who)s?"),
        path="/family/{child_id}",
        mail=Mail.ALWAYS,
        sent_while=While.ANSWER_IS_AWAITED,
        unread_while=While.ANSWER_IS_AWAITED,
    )
    GUARDIANS_CHANGED = "GUARDIANS_CHANGED", Entry(
        _("A guardian has come or gone"),
        _("See who looks after your child %(child)s now."),
        path="/family/{child_id}",
        mail=Mail.ALWAYS,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    NO_LONGER_GUARDIAN = "NO_LONGER_GUARDIAN", Entry(
        _("A child has left your list"),
        _("You are no longer a guardian of this child."),
        _("You are no longer a guardian of %(who)s."),
        path="/inbox",
        mail=Mail.ALWAYS,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    CHILD_GAME_OVER = "CHILD_GAME_OVER", Entry(
        _("Your child's game is over"),
        _("See how it ended for %(child)s."),
        path="/watch/{game_id}",
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    CHILD_WAITED_FOR = "CHILD_WAITED_FOR", Entry(
        _("A game waits for your child"),
        _("%(child)s gets no alerts, so please tell them."),
        _("%(who)s is waiting for your child %(child)s."),
        opens_as_child=True,
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.CHILD_IS_WAITED_FOR,
        unread_while=While.CHILD_IS_WAITED_FOR,
    )
    CHILD_CHANGED = "CHILD_CHANGED", Entry(
        _("A guardian has made a change"),
        _("For your child %(child)s, another guardian %(what)s."),
        _("For your child %(child)s, %(who)s %(what)s."),
        path="/family/{child_id}",
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    BLOCKED_IN_GAME = "BLOCKED_IN_GAME", Entry(
        _("A game goes on after a block"),
        _("Your child %(child)s is still in a game with a blocked player. You can end it for them."),
        path="/family/{child_id}",
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.CHILD_SITS_WITH_ACTOR,
        unread_while=While.CHILD_SITS_WITH_ACTOR,
    )
    ASKED_TO_JOIN = "ASKED_TO_JOIN", Entry(
        _("Someone asks to join"),
        _("Someone would like to join your group."),
        _("%(who)s would like to join your group."),
        path=_GROUP,
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.ASKING,
        unread_while=While.ASKING,
    )
    JOINED_GROUP = "JOINED_GROUP", Entry(
        _("Welcome to the group"),
        _("An organiser has said yes. Take a look!"),
        path=_GROUP,
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    ADULT_JOINED = "ADULT_JOINED", Entry(
        _("A new adult in the group"),
        _("An adult has joined a group that your child %(child)s is in."),
        _("%(who)s has joined a group that your child %(child)s is in."),
        path=_GROUP,
        mail=Mail.ALWAYS,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    NOW_ORGANISER = "NOW_ORGANISER", Entry(
        _("You are now an organiser"),
        _("You can let people in to your group, and start its seasons."),
        path=_GROUP,
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    SEASON_OVER = "SEASON_OVER", Entry(
        _("The season is over"),
        _("See who is on the podium."),
        path=_GROUP,
        mail=Mail.WITHOUT_PUSH,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    CHILD_SIGNED_OUT = "CHILD_SIGNED_OUT", Entry(
        _("Your child was signed out"),
        _("A guardian has gone, so %(child)s was signed out where they had set it up. Pair that device again."),
        path="/family/{child_id}",
        mail=Mail.ALWAYS,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    ADDRESS_MOVING = "ADDRESS_MOVING", Entry(
        _("An account is about to move"),
        _("Support was asked to move your account to another email address. If that was not you, stop it now."),
        _("Support was asked to move the account of %(who)s to another email address. If they did not ask, stop it."),
        path="/account",
        compulsory=True,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    ADDRESS_MOVED = "ADDRESS_MOVED", Entry(
        _("An account has moved"),
        _("Your account has a new email address. If you did not ask for that, contact support now."),
        _("The account of %(who)s has a new email address. If they did not ask for that, contact support now."),
        path="/inbox",
        compulsory=True,
        sent_while=While.ALWAYS,
        unread_while=While.ALWAYS,
    )
    # fmt: on


class ChildChange(StrEnum):
    """What a guardian has done for a child. One that ends in ON or OFF is their yes or no to that kind of consent."""

    words: str

    def __new__(cls, value: str, words: str = "") -> "ChildChange":
        member = str.__new__(cls, value)
        member._value_, member.words = value, words
        return member

    PLAY_ON = "PLAY_ON", _("said yes to playing")
    PLAY_OFF = "PLAY_OFF", _("said no to playing")
    STRANGERS_ON = "STRANGERS_ON", _("said yes to games with strangers")
    STRANGERS_OFF = "STRANGERS_OFF", _("said no to games with strangers")
    PUBLIC_LISTS_ON = "PUBLIC_LISTS_ON", _("said yes to the leaderboard")
    PUBLIC_LISTS_OFF = "PUBLIC_LISTS_OFF", _("said no to the leaderboard")
    PUSHES_ON = "PUSHES_ON", _("said yes to alerts on a device")
    PUSHES_OFF = "PUSHES_OFF", _("said no to alerts on a device")
    MAIL_ON = "MAIL_ON", _("said yes to reminders by mail")
    MAIL_OFF = "MAIL_OFF", _("said no to reminders by mail")
    WATCHERS_ON = "WATCHERS_ON", _("said yes to being watched")
    WATCHERS_OFF = "WATCHERS_OFF", _("said no to being watched")
    BLOCKED = "BLOCKED", _("blocked a player")
    UNBLOCKED = "UNBLOCKED", _("undid a block")
    FRIEND_APPROVED = "FRIEND_APPROVED", _("approved a friend")
    FRIEND_REMOVED = "FRIEND_REMOVED", _("removed or declined a friend")
    PROFILE = "PROFILE", _("changed the name or the picture")
    BIRTH_YEAR = "BIRTH_YEAR", _("changed the birth year")
    QUIET_HOURS = "QUIET_HOURS", _("changed the quiet hours or the time zone")
    SETTINGS = "SETTINGS", _("changed the language or the playing of forced moves")
    DEVICE_PAIRED = "DEVICE_PAIRED", _("paired a device")
    DEVICE_SIGNED_OUT = "DEVICE_SIGNED_OUT", _("signed a device out")
    GAME_RESIGNED = "GAME_RESIGNED", _("ended a game")
    LEFT_GROUP = "LEFT_GROUP", _("ended a place in a group")


KINDS = {kind: kind.about for kind in NotificationKind}
# What the web app serves, and what an installed app claims.
PATHS = sorted({about.path for about in KINDS.values()})
