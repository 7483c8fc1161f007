"""Schemathesis hooks: real ids, so that requests get past "not found", and what counts as a fault in GraphQL."""

import json
import os

import schemathesis
from hypothesis import strategies as st
from schemathesis.graphql import nodes

KNOWN = json.loads(os.environ["KNOWN"])

schemathesis.graphql.scalar("ID", st.sampled_from([*KNOWN.values(), "junk"]).map(nodes.String))


@schemathesis.hook
def map_path_parameters(context, parameters):
    """Put real ids into a request's path. Junk ids have tests of their own."""
    return {name: KNOWN.get(name, value) for name, value in (parameters or {}).items()}


@schemathesis.check
def no_fault(context, response, case):
    """Fail on an INTERNAL error, which is also how an answer that breaks the schema shows. A refusal passes."""
    assert response.status_code < 500
    for error in response.json().get("errors", []):
        assert error["extensions"]["code"] != "INTERNAL"
