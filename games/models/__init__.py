"""The tables of games. Game and Seat are public; Hand and Deck are secret."""

from games.models.action import Action, PlayedBy
from games.models.archive import Archive
from games.models.cheer import Cheer
from games.models.game import UNFINISHED, DueFor, Game, GameStatus
from games.models.seat import Seat
from games.models.secrets import Deck, Hand
from games.models.social import Emote, Invitation, InvitationStatus, MatchQueue, Rating, Reaction, Unrated

__all__ = [
    "UNFINISHED",
    "Action",
    "Archive",
    "Cheer",
    "Deck",
    "DueFor",
    "Emote",
    "Game",
    "GameStatus",
    "Hand",
    "Invitation",
    "InvitationStatus",
    "MatchQueue",
    "PlayedBy",
    "Rating",
    "Reaction",
    "Seat",
    "Unrated",
]
