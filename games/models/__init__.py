"""The tables of games. Game and Seat are public; Hand and Deck are secret."""

from games.models.action import Action, PlayedBy
from games.models.game import UNFINISHED, DueFor, Game, GameStatus
from games.models.seat import Seat
from games.models.secrets import Deck, Hand

__all__ = ["UNFINISHED", "Action", "Deck", "DueFor", "Game", "GameStatus", "Hand", "PlayedBy", "Seat"]
