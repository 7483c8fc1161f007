"""Which channels are set up, for sending and for the operator's checks."""

from dataclasses import dataclass

from django.conf import settings

from players.notifications.channels import Channel

_HOW_TO_TURN_ON = {
    Channel.FCM: "Set OHNO_FCM_CREDENTIALS_FILE.",
    Channel.APNS: "Set OHNO_APNS_KEY_FILE, OHNO_APNS_KEY_ID, OHNO_APNS_TEAM_ID and OHNO_APNS_TOPIC.",
    Channel.EXPO: "Set OHNO_EXPO=on.",
    Channel.WEB_PUSH: "Set OHNO_WEB_PUSH=on.",
    Channel.EMAIL: "Nobody can sign in by mail. Set EMAIL_URL to an SMTP server.",
}


@dataclass(frozen=True, slots=True)
class Check:
    channel: Channel
    sends: bool
    advice: str = ""


def configured(channel: Channel) -> bool:
    """Return whether a channel is set up. With no EMAIL_URL, mail is printed, unless the service is public."""
    switches = {
        Channel.FCM: settings.FCM_ACCOUNT_KEY,
        Channel.APNS: settings.APNS_KEY,
        Channel.EXPO: settings.EXPO,
        Channel.WEB_PUSH: settings.WEB_PUSH,
        Channel.EMAIL: settings.MAIL_IS_SET_UP,
    }
    return bool(switches[channel])


def check(channel: Channel) -> Check:
    """Return whether a channel sends, with any advice for the operator.

    It makes no network call. The keys were already checked when the settings were read.
    """
    if settings.SANDBOX:
        return Check(channel, False, "OHNO_SANDBOX is on, so messages are kept and not sent.")
    if not configured(channel):
        return Check(channel, False, f"Off. {_HOW_TO_TURN_ON[channel]}")
    if channel is Channel.EMAIL and ".smtp." not in settings.EMAIL_BACKEND:
        return Check(channel, False, "Mail does not leave this machine. Set EMAIL_URL to an SMTP server.")
    if channel in {Channel.EMAIL, Channel.WEB_PUSH} and not settings.HTTPS:
        feature = "One-click unsubscribe" if channel is Channel.EMAIL else "Web Push beyond localhost"
        return Check(channel, True, f"{feature} needs an https:// OHNO_PUBLIC_URL.")
    return Check(channel, True)


def can_send(channel: Channel) -> bool:
    """Return whether an alert on this channel goes anywhere: to its service, or to a sandbox's outbox."""
    return bool(settings.SANDBOX) or configured(channel)
