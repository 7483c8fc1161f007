"""What the import contract cannot check about the layout."""

import ast
from pathlib import Path

import pytest

from tests.support.services import ROOT

pytestmark = pytest.mark.once

PACKAGES = ("games", "players", "ohno_service")
SOURCE = [path.relative_to(ROOT) for name in PACKAGES for path in (ROOT / name).rglob("*.py")]
# These start the program, or are names that Django and uvicorn can take only as text.
WIRING = {"settings", "apps", "asgi", "celery", "cli", "serve", "child"}


def is_a_module(text):
    parts = text.split(".")
    paths = (ROOT / Path(*parts[:length]).with_suffix(".py") for length in range(2, len(parts) + 1))
    return parts[0] in PACKAGES and all(map(str.isidentifier, parts)) and any(path.exists() for path in paths)


def test_no_module_starts_with_an_underscore():
    assert [path for path in SOURCE if any(part[0] == "_" and part != "__init__.py" for part in path.parts)] == []


def test_nothing_is_imported_by_a_dotted_string():
    for path in SOURCE:
        text = (ROOT / path).read_text()
        strings = (node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant))
        named = [each for each in strings if isinstance(each, str) and is_a_module(each)]
        assert "import_string" not in text, path
        assert not named or path.stem in WIRING, path
