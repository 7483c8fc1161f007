"""The tables of hands and decks, which are secret and reach a client only through a seat's view."""

from django.db import models

from games.models.game import Game
from games.models.seat import Seat


class Hand(models.Model):
    """Everything that is private to one seat.

    The plan is kept here because a move writes the mover's hand anyway, so updating the plan costs no extra statement.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="hand")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    cards = models.JSONField()
    plan = models.JSONField(default=list)
    sure_moves_first = models.BooleanField(default=False, db_default=False)
    seen_version = models.IntegerField(default=0)
    muted = models.BooleanField(default=False)
    private_changes = models.IntegerField(default=0, db_default=0, help_text="Those that only this seat can see.")


class Deck(models.Model):
    """The shuffle, which never changes. The pile is the last `Game.pile_count` of its cards.

    Read the cards through `shorthand.spell_out`, since packing may have shortened them.
    """

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="deck")
    cards = models.JSONField()
    tie_break_cards = models.JSONField()
    salt = models.CharField(max_length=64)
