"""The ways in which a player can be reached."""

from enum import StrEnum


class Channel(StrEnum):
    """A way of reaching a player: one of four push services, or mail."""

    FCM = "FCM"
    APNS = "APNS"
    EXPO = "EXPO"
    WEB_PUSH = "WEB_PUSH"
    EMAIL = "EMAIL"


def job(channel: str) -> str:
    """Return the name of the background job that sends on a channel."""
    return f"send_{channel.lower()}"
