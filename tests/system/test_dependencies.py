"""pyproject.toml declares every library that the service imports."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.support.services import ROOT

PACKAGES = ["ohno_service", "games", "players"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from [node.module] if isinstance(node, ast.ImportFrom) else (each.name for each in node.names)


@pytest.mark.once
def test_every_imported_library_is_declared_with_a_lowest_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    lines = [*project["dependencies"], *extras["otel"], *extras["sentry"]]
    declared = {re.match(r"[\w-]+", line)[0] for line in lines if ">=" in line}
    sources = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    libraries = {name.partition(".")[0] for path in sources for name in imported(path)}
    providers = packages_distributions()

    undeclared = {
        library
        for library in libraries - sys.stdlib_module_names - set(PACKAGES)
        if not declared & {name.lower().replace("_", "-") for name in providers[library]}
    }

    assert undeclared == set()
