"""No table that points at a person is forgotten."""

import pytest
from django.apps import apps

from ohno_service.flows import erase, export, links, merge

pytestmark = pytest.mark.once


@pytest.mark.parametrize("registry", [erase.RULES, export.SECTIONS, merge.RULES], ids=["erase", "export", "merge"])
def test_every_column_that_points_at_a_player_or_an_account_has_a_rule(registry):
    assert set(registry) == links.every()


def test_no_table_holds_the_id_of_a_person_without_a_foreign_key():
    loose = [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.fields
        if field.name.endswith(("player_id", "account_id", "child_id"))
    ]

    assert loose == []
