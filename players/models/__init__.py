"""The tables of accounts, players, devices and families."""

from players.models import _groups, _guardians  # noqa: F401 - so that Django finds their tables.
from players.models._review import ReviewCode as ReviewCode
from players.models.account import Account
from players.models.departure import Departure
from players.models.device import Device, Platform
from players.models.family import Consent, ConsentKind, Pairing
from players.models.player import Avatar, Player
from players.models.receipt import Receipt
from players.models.sign_in import AppleGrant, EmailCode, Identity, Nonce, Provider, Purpose
from players.models.social import Acquaintance, Block, FriendCode, Friendship, Report, ReportReason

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
