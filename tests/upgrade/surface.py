"""The routes, commands, flags, settings and make targets that a program or an operator can name."""

import ast
import os
import re
import runpy
from unittest import mock

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

from tests.support.services import ROOT

PACKAGES = ["ohno_service", "games", "players"]


def names():
    found = {
        "routes": _routes(get_resolver().url_patterns),
        "flags": _flags(),
        "settings": _settings(),
        "make targets": re.findall(r"^([a-z][\w-]*):", (ROOT / "Makefile").read_text(), re.MULTILINE),
    }
    return {kind: sorted(set(each)) for kind, each in found.items()}


def _routes(patterns, prefix="/"):
    for each in patterns:
        if getattr(each, "name", "") == "app_list":  # The admin's own, whose pattern lists the apps that have a page.
            continue
        route = prefix + re.sub(r"<(\w+:)?\w+>", "<>", str(each.pattern))
        yield from _routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def _flags():
    for name, app in get_commands().items():
        if app.partition(".")[0] in PACKAGES:
            yield name
            actions = load_command_class(app, name).create_parser("ohno", name)._actions
            for place, action in enumerate(each for each in actions if not each.option_strings):
                yield f"{name} {place}:{action.dest}"
            for action in actions:
                for flag in action.option_strings:
                    yield from (f"{name} {flag} {choice}".strip() for choice in ["", *(action.choices or ())])


def _settings():
    """Those that a plain start reads, and those that are read only once another is set."""
    with mock.patch.object(os.environ, "get", wraps=os.environ.get) as get:
        runpy.run_path(ROOT / "ohno_service/settings.py")
    yield from (call.args[0] for call in get.call_args_list)
    for path in (*(ROOT / "ohno_service").glob("*.py"), *(ROOT / "ohno_service").glob("config/*.py")):
        words = (node.value for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Constant))
        yield from (word for word in words if isinstance(word, str) and re.fullmatch(r"OHNO_[A-Z_]*[A-Z]", word))
