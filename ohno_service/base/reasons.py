"""The one catalogue of why a request is refused, with the words for a player."""

from enum import StrEnum


def _(words: str) -> str:
    """Mark text for translation. Django's own marker needs settings, and these errors can be imported without them."""
    return words


class Reason(StrEnum):
    """Why a request was refused, more finely than its code. For one that you do not know, go by the code."""

    words: str

    def __new__(cls, value: str, words: str = "") -> "Reason":
        member = str.__new__(cls, value)
        member._value_, member.words = value, words
        return member

    MALFORMED = "MALFORMED", _("The app sent something that the game cannot read.")
    SIGNED_OUT = "SIGNED_OUT", _("You are signed out. Sign in again.")
    NOT_ALLOWED = "NOT_ALLOWED", _("You cannot do that.")
    NOT_FOUND = "NOT_FOUND", _("That is not here any more.")
    INVALID_INPUT = "INVALID_INPUT", _("Something there is not right. Check it and try again.")
    TOO_LARGE = "TOO_LARGE", _("That is too much at once.")
    TOO_FAST = "TOO_FAST", _("Too many tries. Wait a little.")
    KEY_REUSED = "KEY_REUSED", _("That could not be sent. Try again.")
    SERVER_FAULT = "SERVER_FAULT", _("Something went wrong on our side.")
    BUSY = "BUSY", _("The game is busy. Try again in a moment.")
    APP_TOO_OLD = "APP_TOO_OLD", _("Update the app to go on playing.")
    FETCH_AGAIN = "FETCH_AGAIN", _("This is out of date. Load it again.")
    SANDBOX_ONLY = "SANDBOX_ONLY", _("That works only in tests.")
    GAME_NOT_FOUND = "GAME_NOT_FOUND", _("There is no such game.")
    GAME_NOT_ACTIVE = "GAME_NOT_ACTIVE", _("This game is not being played.")
    GAME_NOT_OVER = "GAME_NOT_OVER", _("This game is not over yet.")
    GAME_OVER = "GAME_OVER", _("This game is over.")
    GAME_MOVED_ON = "GAME_MOVED_ON", _("The game has moved on.")
    GAME_FULL = "GAME_FULL", _("This game has no free seat.")
    ALREADY_DEALT = "ALREADY_DEALT", _("This game has already begun.")
    NEVER_DEALT = "NEVER_DEALT", _("This game never began.")
    TOO_MANY_GAMES = "TOO_MANY_GAMES", _("You have too many games. Finish one first.")
    NOT_YOUR_TURN = "NOT_YOUR_TURN", _("It is not your turn.")
    ILLEGAL_MOVE = "ILLEGAL_MOVE", _("That move is against the rules.")
    BOT_HAS_YOUR_SEAT = "BOT_HAS_YOUR_SEAT", _("A bot is playing for you.")
    RESIGNED = "RESIGNED", _("You gave up this game, so you cannot come back to it.")
    HINTS_OFF = "HINTS_OFF", _("This game is played without help.")
    PLAN_TOO_LONG = "PLAN_TOO_LONG", _("A plan holds %(most)s moves at most.")
    NO_CLOCK = "NO_CLOCK", _("This game has no clock running.")
    CLOCK_FULL = "CLOCK_FULL", _("A clock holds %(days)s days at most.")
    NOT_WAITING_FOR_THEM = "NOT_WAITING_FOR_THEM", _("You can do that only while you wait for someone's move.")
    ALREADY_NUDGED = "ALREADY_NUDGED", _("They have already been nudged this turn.")
    HOST_ONLY = "HOST_ONLY", _("Only the host can do that.")
    NEEDS_TWO_PLAYERS = "NEEDS_TWO_PLAYERS", _("A game needs at least two players.")
    SEATS_WRONG = "SEATS_WRONG", _("That many players do not fit this table.")
    TABLE_IS_FIXED = "TABLE_IS_FIXED", _("Nobody can be added to this table.")
    NOT_AT_TABLE = "NOT_AT_TABLE", _("That player is not at this table.")
    ALREADY_AT_TABLE = "ALREADY_AT_TABLE", _("That player is already at this table.")
    WRONG_INVITE_CODE = "WRONG_INVITE_CODE", _("No game has that code.")
    INVITATION_CLOSED = "INVITATION_CLOSED", _("This invitation is no longer open.")
    CANNOT_INVITE = "CANNOT_INVITE", _("You cannot invite this player.")
    INVITED_TOO_OFTEN = "INVITED_TOO_OFTEN", _("You have invited them several times. Wait for them to invite you.")
    CANNOT_JOIN = "CANNOT_JOIN", _("You cannot join this game.")
    NO_REMATCH = "NO_REMATCH", _("This game cannot be played again.")
    ON_VACATION = "ON_VACATION", _("You are on vacation. End it to meet other players.")
    RATED_TERMS = "RATED_TERMS", _("A rated game has a clock and no bots.")
    NEEDS_CONSENT = "NEEDS_CONSENT", _("A parent has to allow that first.")
    PARENT_ONLY = "PARENT_ONLY", _("Ask your grown-up to do that.")
    NEEDS_A_PARENT = "NEEDS_A_PARENT", _("Ask a parent to add you to their family.")
    NEEDS_EMAIL = "NEEDS_EMAIL", _("Sign in with your email address first.")
    SUSPENDED = "SUSPENDED", _("This player is suspended. Ask for help with your support code.")
    TOO_MANY_CHILDREN = "TOO_MANY_CHILDREN", _("A family has %(most)s children at most.")
    PICK_A_NAME = "PICK_A_NAME", _("Pick one of the suggested names.")
    NAME_TOO_LONG = "NAME_TOO_LONG", _("A name has %(most)s characters at most.")
    NAME_UNREADABLE = "NAME_UNREADABLE", _("Type a name that can be read.")
    BIRTH_YEAR_WRONG = "BIRTH_YEAR_WRONG", _("Give a year from %(first)s to %(last)s.")
    QUIET_HOURS_WRONG = "QUIET_HOURS_WRONG", _("Quiet hours need a start and an end, 14 hours apart at most.")
    VACATION_IN_THE_PAST = "VACATION_IN_THE_PAST", _("Choose a day that is still to come.")
    VACATION_USED_UP = "VACATION_USED_UP", _("That is too long. Days of vacation left: %(days)s.")
    EMAIL_WRONG = "EMAIL_WRONG", _("That does not look like an email address.")
    EMAIL_TAKEN = "EMAIL_TAKEN", _("Another account has that address.")
    WRONG_CODE = "WRONG_CODE", _("That code is wrong, used or out of date. If you have several, use the newest.")
    SIGN_IN_FAILED = "SIGN_IN_FAILED", _("Signing in did not work. Try again.")
    SIGN_IN_NOT_OFFERED = "SIGN_IN_NOT_OFFERED", _("That way of signing in is not offered here.")
    WRONG_FRIEND_CODE = "WRONG_FRIEND_CODE", _("Nobody has that friend code.")
    NEEDS_FRIEND_CODE = "NEEDS_FRIEND_CODE", _("Ask them for their friend code.")
    CANNOT_BEFRIEND = "CANNOT_BEFRIEND", _("You cannot be friends with this player.")
    THAT_IS_YOU = "THAT_IS_YOU", _("That is you!")
    THAT_IS_YOUR_PARENT = "THAT_IS_YOUR_PARENT", _("You cannot block your own parent.")
    WRONG_GUARDIAN_CODE = "WRONG_GUARDIAN_CODE", _("That code is wrong or too old, or is for another email address.")
    TOO_MANY_GUARDIANS = "TOO_MANY_GUARDIANS", _("A child has %(most)s guardians at most.")
    FIRST_GUARDIAN_ONLY = "FIRST_GUARDIAN_ONLY", _("Only the child's first guardian can do that.")
    LAST_GUARDIAN = "LAST_GUARDIAN", _("A child needs a guardian. Add another one first.")
