"""The tables of accounts, players and devices."""

from players.models.account import Account
from players.models.device import Device
from players.models.player import Avatar, Player

__all__ = ["Account", "Avatar", "Device", "Player"]
