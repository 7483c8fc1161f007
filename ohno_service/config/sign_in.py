"""Parse and check the settings of Sign in with Apple and with Google."""

from typing import Any

from ohno_service.config import environment, push
from ohno_service.config.environment import WrongSetting

_APPLE_NAMES = ["OHNO_APPLE_CLIENT_IDS", "OHNO_APPLE_TEAM_ID", "OHNO_APPLE_KEY_ID", "OHNO_APPLE_KEY_FILE"]


def providers() -> dict[str, dict[str, Any]]:
    """Return the settings of each sign-in provider that is set up, by name."""
    return {name: found for name, found in (("APPLE", _apple()), ("GOOGLE", _google())) if found}


def _apple() -> dict[str, Any]:
    missing = [name for name in _APPLE_NAMES if not environment.items(name)]
    if missing == _APPLE_NAMES:
        return {}
    if missing:
        raise WrongSetting(missing[0], f"must be set: Sign in with Apple needs all of {', '.join(_APPLE_NAMES)}.")
    url = push.url("OHNO_APPLE_URL", "https://appleid.apple.com")
    return {
        "client_ids": environment.items("OHNO_APPLE_CLIENT_IDS"),
        "issuers": [url],
        "keys_url": f"{url}/auth/keys",
        "url": url,
        "team_id": push.word("OHNO_APPLE_TEAM_ID"),
        "key_id": push.word("OHNO_APPLE_KEY_ID"),
        "key": push.p8_file("OHNO_APPLE_KEY_FILE", "a Sign in with Apple key"),
    }


def _google() -> dict[str, Any]:
    if not (client_ids := environment.items("OHNO_GOOGLE_CLIENT_IDS")):
        return {}
    return {
        "client_ids": client_ids,
        "issuers": ["https://accounts.google.com", "accounts.google.com"],
        "keys_url": push.url("OHNO_GOOGLE_KEYS_URL", "https://www.googleapis.com/oauth2/v3/certs"),
    }
