"""All that a program or an operator can name, apart from the two schemas."""

import ast
import hashlib
import json
import re
import runpy
from unittest import mock

import griffe
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

from ohno_service import config
from tests.support.services import ROOT

PACKAGES = ["ohno_service", "games", "players"]
# A constant's value may be corrected, and an annotation binds no caller.
_HARMLESS = {griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE, griffe.BreakageKind.RETURN_CHANGED_TYPE}
# Prose, and places in files: the second would tie a pin to the machine that made it.
_NOT_KEPT = {"docstring", "git_info", "source_link", "relative_filepath", "relative_package_filepath"}


def names():
    found = {
        "routes": _routes(get_resolver().url_patterns),
        "flags": _flags(),
        "settings": _settings(),
        "make targets": re.findall(r"^([a-z][\w-]*):", (ROOT / "Makefile").read_text(), re.MULTILINE),
        "celery tasks": _tasks(),
        "migrations": _migrations(),
        "client library": _library(),
    }
    return {kind: sorted(set(each)) for kind, each in found.items()}


def python_api(folder=ROOT, packages=PACKAGES):
    """As griffe reads it from the source, in a form that JSON can hold."""

    def trim(node):
        kept = {key: value for key, value in node.items() if key not in _NOT_KEPT}
        if isinstance(kept.get("filepath"), str):
            kept["filepath"] = kept["filepath"].removeprefix(f"{folder}/")
        return kept

    modules = {name: griffe.load(name, search_paths=[folder], allow_inspection=False) for name in packages}
    return {name: json.loads(module.as_json(), object_hook=trim) for name, module in modules.items()}


def python_breaks(old, new):
    before, after = _collection(old), _collection(new)
    found = (each for name in old for each in griffe.find_breaking_changes(before[name], after[name]))
    return sorted({f"{each.obj.path}: {each.kind.value}" for each in found if each.kind not in _HARMLESS})


def _collection(api):
    modules = griffe.ModulesCollection()
    for name, stored in api.items():
        modules.set_member(name, griffe.Module.from_json(json.dumps(stored)))
    return modules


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
    with mock.patch.object(config, "text", wraps=config.text) as text:
        runpy.run_path(ROOT / "ohno_service/settings.py")
    yield from (call.args[0] for call in text.call_args_list)
    for path in (ROOT / "ohno_service").glob("*.py"):
        words = (node.value for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Constant))
        yield from (word for word in words if isinstance(word, str) and re.fullmatch(r"OHNO_[A-Z_]*[A-Z]", word))


def _tasks():
    from ohno_service.celery import app

    app.loader.import_default_modules()
    return (name for name in app.tasks if not name.startswith("celery."))


def _library():
    """Exports, the members of the classes that an app holds, and the fields of exported types. It needs no Node."""
    folder = ROOT / "sdk/src"
    source = "".join(path.read_text() for path in sorted(folder.glob("*.js")))
    entries = "".join((folder / name).read_text() for name in ("index.js", "public.d.ts"))
    listed = re.findall(r"export (?:type )?(?:\{(.*?)\}|\* as (\w+))", entries, re.DOTALL)
    exported = re.findall(r"\w+", " ".join(map(" ".join, listed)))
    yield from exported
    yield from re.findall(r"export function (\w+)", (folder / "react.js").read_text())
    yield from (
        f"api.{name}" for name in re.findall(r"^  (\w+):", (folder / "generated/operations.js").read_text(), re.M)
    )
    for name, body in re.findall(r"^export class (\w+)(.*?)^\}", source, re.M | re.S):
        members = re.findall(r"^  (?:async )?(\w+)\(|^    this\.(\w+) =", body, re.M)
        yield from (f"{name}.{''.join(member)}" for member in members if name in exported)
    for name, body in re.findall(r"@typedef \{object\} (\w+)(.*?)\*/", source, re.S):
        fields = re.findall(r"@property \{(?:[^{}]|\{[^{}]*\})*\} \[?(\w+)", body)
        yield from (f"{name}.{field}" for field in fields if name in exported)


def _migrations():
    """With their digests, so that an edit counts as a removal."""
    for path in (path for name in PACKAGES for path in (ROOT / name).glob("**/migrations/0*.py")):
        yield f"{path.relative_to(ROOT)} {hashlib.sha256(path.read_bytes()).hexdigest()[:16]}"
