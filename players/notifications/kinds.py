"""What a player can be told."""

from enum import StrEnum


class NotificationKind(StrEnum):
    """What a notification is about."""

    GAME_STARTED = "GAME_STARTED"
    YOUR_TURN = "YOUR_TURN"
    TURN_REMINDER = "TURN_REMINDER"
    TURN_MISSED = "TURN_MISSED"
    GAME_OVER = "GAME_OVER"
    SEAT_AWAY = "SEAT_AWAY"
    GAME_EXPIRING = "GAME_EXPIRING"
    OPPONENT_LEFT = "OPPONENT_LEFT"
    INVITED = "INVITED"
    NUDGED = "NUDGED"
    FRIEND_REQUEST = "FRIEND_REQUEST"
    FRIEND_ACCEPTED = "FRIEND_ACCEPTED"
