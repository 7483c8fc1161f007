"""What openapi-generator makes with the documented options. Swift and Kotlin are run, and Dart is only read."""

import re

import pytest

from tests.clients import generated
from tests.clients.programs import run
from tests.clients.proxy import Fate

pytestmark = [pytest.mark.full, pytest.mark.timeout(1200)]


def sent_though_not_set(sent, shape):
    """Yield each field of a body that was not required, unless it only repeats the schema's default."""
    shape = generated.resolve(shape)
    if isinstance(sent, list):
        for each in sent:
            yield from sent_though_not_set(each, shape["items"])
    if isinstance(sent, dict):
        for name, value in sent.items():
            if name in shape.get("required", ()):
                yield from sent_though_not_set(value, shape["properties"][name])
            elif value is None or value != shape["properties"][name].get("default"):
                yield shape["title"], name, value


def test_no_request_holds_a_field_that_was_not_set(native, proxy):
    """An empty `deck` is refused, and a null `turn_seconds` would mean no clock."""
    proxy.fate = lambda request: Fate(sends=0, answer=(400, {}, ""))

    run(*native["bodies"], OHNO_URL=proxy.url)

    sent = [(body, shape) for (_, _, body), (_, shape) in zip(proxy.arrivals, generated.writes(), strict=True)]
    assert [each for body, shape in sent for each in sent_though_not_set(body, shape)] == []
    assert [body for body, shape in sent if shape["title"] == "NewGame"] == [{"seats": 1}]


@pytest.fixture(scope="module")
def dart(examples):
    """The source of each model, by its class's name."""
    files = (generated.generate(examples / "dart") / "lib/src/model").glob("*.dart")
    return {re.search(r"\n(?:abstract )?class (\w+)", text)[1]: text for text in (each.read_text() for each in files)}


def test_no_model_in_dart_has_a_name_that_dart_or_flutter_could_have(dart):
    assert {f"OhNo{name}" for name in generated.document()["components"]["schemas"]} <= dart.keys()
    assert [name for name in dart if not name.startswith("OhNo")] == ["Date"], "That is the generator's own."


def test_dart_writes_an_optional_field_only_if_it_was_set(dart):
    for _, shape in generated.writes():
        source, fields = dart[f"OhNo{shape['title']}"], shape["properties"]

        guarded = re.findall(r"if \(object\.\w+ != null\) \{\s+yield r'(\w+)'", source)

        assert set(guarded) == fields.keys() - set(shape.get("required", ()))
        preset = {generated.camel(name) for name, field in fields.items() if "default" in field}
        assert set(re.findall(r"^\s+\.\.(\w+) = ", source, re.MULTILINE)) <= preset


def test_dart_has_room_for_later_kinds_and_values(dart):
    assert "String get kind;" in dart["OhNoEvent"]
    assert "wireName: r'unknown_default_open_api', fallback: true" in dart["OhNoAvatar"]
