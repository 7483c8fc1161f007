"""Reading everything that a token can read and that could hold text which somebody typed."""

import json
import re
from contextlib import suppress
from functools import cache
from itertools import product

from ohno_service.api.rest.root import api
from tests.support.clients import STREAMS, Refused, operations


@cache
def reads_with_names():
    """Return the path parameters of each read whose answer has a name in it, or has no fixed shape, by operation."""
    schemas = api.get_openapi_schema()["components"]["schemas"]

    def has_a_name(shape, seen=()):
        text = json.dumps(shape)
        inner = set(re.findall(r"#/components/schemas/(\w+)", text)) - set(seen)
        return bool(re.search(r'"(display_)?name": {', text)) or any(
            has_a_name(schemas[each], (*seen, *inner)) for each in inner
        )

    return {
        name: re.findall(r"{(\w+)}", path)
        for name, (method, path, described) in operations().items()
        if method == "GET" and name not in STREAMS
        if "export" in name or has_a_name([each for key, each in described["responses"].items() if str(key)[0] == "2"])
    }


def everything(person, skip=(), **ids):
    """Return what a person gets from each such read, as text, by operation.

    `ids` gives the values to try for each parameter, such as `child_id=[kit.id]`. A read that needs others is left out.
    """
    found = {}
    for name, needed in reads_with_names().items():
        optional = {each["name"] for each in operations()[name][2]["parameters"] if each["in"] == "query"}
        choices = {key: ids.get(key, ()) for key in needed} | {key: [None, *ids[key]] for key in optional & set(ids)}
        choices |= {"limit": [200]} if "limit" in optional else {}
        for values in product(*choices.values()) if name not in skip else ():
            with suppress(Refused):
                reply = getattr(person, name)(**{key: each for key, each in zip(choices, values, strict=True) if each})
                found[name] = found.get(name, "") + json.dumps(reply)
    return found


def where(text, person, **ids):
    """Return the reads that show a person this text."""
    return sorted(name for name, said in everything(person, **ids).items() if text in said)
