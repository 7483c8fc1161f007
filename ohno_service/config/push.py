"""Parse and check the settings of the push services. No message repeats a value, which may be a key."""

import base64
import hmac
import json
import re
from email.utils import parseaddr
from pathlib import Path
from urllib.parse import urlsplit

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from ohno_service.config import environment
from ohno_service.config.environment import WrongSetting

# Chrome and its relatives, Firefox, Safari, Edge.
KNOWN_WEB_PUSH_HOSTS = (
    "fcm.googleapis.com,jmt17.google.com,*.push.services.mozilla.com,*.push.apple.com,*.notify.windows.com"
)
P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
_APNS_NAMES = {"key_id": "OHNO_APNS_KEY_ID", "team_id": "OHNO_APNS_TEAM_ID", "topic": "OHNO_APNS_TOPIC"}


def url(name: str, default: str) -> str:
    value = environment.text(name, default).rstrip("/")
    if not re.fullmatch(r"https?://[\w.\[\]:-]+(/[!-~]*)?", value, re.ASCII):
        raise WrongSetting(name, f"must be an address like {default}.")
    return value


def word(name: str) -> str:
    """Return a setting that goes into an HTTP header, so must be printable ASCII with no spaces."""
    value = environment.text(name)
    if not re.fullmatch(r"[!-~]*", value):
        raise WrongSetting(name, "may hold only ASCII letters, digits and signs, with no spaces.")
    return value


def fcm_account() -> dict[str, str]:
    name, fields = "OHNO_FCM_CREDENTIALS_FILE", ("project_id", "client_email", "private_key", "token_uri")
    if not environment.text(name):
        return {}
    try:
        whole = json.loads(_read(name))
        account = {field: str(whole[field]) for field in fields}
    except (ValueError, KeyError, TypeError):
        raise WrongSetting(name, f"must name a service account's JSON file, with {', '.join(fields)}.") from None
    if not isinstance(_private_key(account["private_key"]), rsa.RSAPrivateKey):
        raise WrongSetting(name, "names a file whose private_key is not an RSA key.")
    return account


def apns_key() -> dict[str, str]:
    name = "OHNO_APNS_KEY_FILE"
    needed = [name, *_APNS_NAMES.values()]
    missing = [each for each in needed if not environment.text(each)]
    if missing == needed:
        return {}
    if missing:
        raise WrongSetting(missing[0], f"must be set: APNs needs all of {', '.join(needed)}.")
    return {"private_key": p8_file(name, "an APNs key")} | {key: word(each) for key, each in _APNS_NAMES.items()}


def apns_development_key(main: dict[str, str]) -> dict[str, str]:
    """Return the APNs key for the development environment, or {} if none is set.

    It can differ from the main key, because a key may be restricted to one of Apple's two environments.
    """
    name, key_id = "OHNO_APNS_DEVELOPMENT_KEY_FILE", word("OHNO_APNS_DEVELOPMENT_KEY_ID")
    if not (environment.text(name) or key_id):
        return {}
    if not (environment.text(name) and key_id and main):
        raise WrongSetting(name, "and OHNO_APNS_DEVELOPMENT_KEY_ID must both be set, beside OHNO_APNS_KEY_FILE.")
    return {**main, "private_key": p8_file(name, "an APNs key"), "key_id": key_id}


def p8_file(name: str, what: str) -> str:
    pem = _read(name)
    key = _private_key(pem)
    if not (isinstance(key, ec.EllipticCurvePrivateKey) and isinstance(key.curve, ec.SECP256R1)):
        raise WrongSetting(name, f"must name the .p8 file of {what}.")
    return pem


def web_push_hosts() -> list[str]:
    hosts = [host.lower() for host in environment.items("OHNO_WEB_PUSH_HOSTS", KNOWN_WEB_PUSH_HOSTS)]
    if not all(re.fullmatch(r"(\*\.)?[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?", host) for host in hosts):
        raise WrongSetting("OHNO_WEB_PUSH_HOSTS", "must list hosts, as in push.example.com,*.push.example.org.")
    return hosts


def vapid_key(secret_key: str) -> int:
    """Return the private number of the P-256 VAPID key.

    Unless OHNO_VAPID_PRIVATE_KEY gives it, it is derived from the secret key, and so is the same in every process.
    """
    given = environment.text("OHNO_VAPID_PRIVATE_KEY").rstrip("=")
    if not given:
        return int.from_bytes(hmac.digest(secret_key.encode(), b"ohno vapid key", "sha512")) % (P256_ORDER - 1) + 1
    if re.fullmatch(r"[\w-]{43}", given, re.ASCII):
        number = int.from_bytes(base64.urlsafe_b64decode(given + "="))
        if 0 < number < P256_ORDER:
            return number
    raise WrongSetting("OHNO_VAPID_PRIVATE_KEY", "must be a P-256 private key: 32 bytes in base64url.")


def vapid_contact(public_url: str, from_email: str) -> str:
    default = public_url if urlsplit(public_url).scheme == "https" else f"mailto:{parseaddr(from_email)[1]}"
    contact = environment.text("OHNO_VAPID_CONTACT", default)
    if not contact.startswith(("mailto:", "https://")):
        raise WrongSetting("OHNO_VAPID_CONTACT", "must start with mailto: or https://")
    return contact


def _read(name: str) -> str:
    try:
        return Path(environment.text(name)).expanduser().read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise WrongSetting(name, f"must name a file that can be read: {error.strerror}.") from None


def _private_key(pem: str) -> object:
    try:
        # Checking an RSA key's primes would slow the start of every process.
        return load_pem_private_key(pem.encode(), None, unsafe_skip_rsa_key_validation=True)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        return None
