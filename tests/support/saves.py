"""Checking that `store.save`, which writes only the columns that it lists, has lost no change to a table."""

from unittest import mock

from django.db import connection

from games.models import Action
from games.selectors import tables


def unsaved(table):
    """List each column whose value in memory differs from a fresh read. The read is not counted as a query."""
    with mock.patch.multiple(connection, execute_wrappers=[], force_debug_cursor=False):
        fresh = tables.load(table.game.id)
        numbers = [action.number for action in table.new_actions]
        logged = list(Action.objects.filter(game_id=table.game.id, number__in=numbers).order_by("number"))
    held = [table.game, *table.seats, *table.hands, *table.new_actions]
    stored = [fresh.game, *fresh.seats, *fresh.hands, *logged]
    if len(held) != len(stored):
        return ["the number of rows"]
    return [
        f"{type(ours).__name__}.{field.name}"
        for ours, theirs in zip(held, stored, strict=True)
        for field in ours._meta.concrete_fields
        if getattr(ours, field.attname) != getattr(theirs, field.attname)
    ]
