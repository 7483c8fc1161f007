"""The tables of accounts, players, devices and families."""

from players.accounts.models import Account, Avatar, Departure, Device, Platform, Player, Receipt
from players.families import models as family_models  # noqa: F401 - so that Django finds their tables.
from players.families.models import Consent, ConsentKind, Pairing
from players.models import _groups  # noqa: F401 - so that Django finds their tables.
from players.sign_in.models import AppleGrant, EmailCode, Identity, Nonce, Provider, Purpose
from players.sign_in.models import ReviewCode as ReviewCode
from players.social.models import Acquaintance, Block, FriendCode, Friendship, Report, ReportReason

__all__ = [
    "Account",
    "Acquaintance",
    "AppleGrant",
    "Avatar",
    "Block",
    "Consent",
    "ConsentKind",
    "Departure",
    "Device",
    "EmailCode",
    "FriendCode",
    "Friendship",
    "Identity",
    "Nonce",
    "Pairing",
    "Platform",
    "Player",
    "Provider",
    "Purpose",
    "Receipt",
    "Report",
    "ReportReason",
]
