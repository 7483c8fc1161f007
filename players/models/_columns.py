"""A column that several tables have."""

from typing import Any

from django.db import models


def a_guardian(help_text: str) -> "models.ForeignKey[Any, Any]":
    """Make a column that names a guardian. It has no index or check, so that it can be added to a big table."""
    return models.ForeignKey(
        "players.Player",
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
        help_text=help_text,
    )
