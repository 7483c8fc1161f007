"""What must not leak. These rows reach a client only through a seat's view."""

from django.db import models

from games.models.game import Game
from games.models.seat import Seat


class Hand(models.Model):
    """All that is private to one seat. A move changes the mover's row anyway, so the plan costs no statement here."""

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
