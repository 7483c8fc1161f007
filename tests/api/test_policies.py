"""Each operation declares its own policy, so these tests hold its two declarations together."""

from dataclasses import replace

import pytest

from ohno_service.api.graphql import guards
from ohno_service.api.graphql.operations import CORE_SCHEMA
from tests.support.clients import operations, policy_of, twin

pytestmark = pytest.mark.once

ROOTS = CORE_SCHEMA.query_type.fields | CORE_SCHEMA.mutation_type.fields
FIELDS = {name: field.extensions["strawberry-definition"] for name, field in ROOTS.items()}


def test_every_root_field_has_a_price():
    assert all(guards.price_of(field) > 0 for field in FIELDS.values())


def test_a_route_and_its_twin_have_the_same_policy():
    twins = {name: FIELDS[twin(name)] for name in operations() if twin(name) in FIELDS}
    of_rest = {name: replace(policy_of(name), is_a_read=False) for name in twins}
    of_graphql = {name: replace(guards.policy_of(field), price=None) for name, field in twins.items()}

    # REST has a route of its own for the export, which in GraphQL is a field of `me`.
    assert [name for name in twins if of_rest[name] != of_graphql[name]] == ["get_me"]
