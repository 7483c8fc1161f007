"""Checking a theme's files when the service starts, so that a player never meets a broken one."""

import gettext
import re
import struct
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import polib
from django.conf import settings
from django.template import TemplateDoesNotExist, TemplateSyntaxError, engines
from django.utils import translation

from ohno_service.config.theme import broken
from ohno_service.web import app

DOMAINS = ("django", "djangojs")
_PLACEHOLDER = re.compile(r"%\(\w+\)|\{\w+\}")
_FAULTS = (OSError, ValueError, TypeError, LookupError, struct.error, ElementTree.ParseError, TemplateSyntaxError)


@cache
def check() -> None:
    """Raise WrongSetting, which names the file, if any file of the theme cannot be used."""
    for path, read in _files(settings.THEME_DIR) if settings.THEME_DIR else ():
        try:
            read(path)
        except TemplateDoesNotExist as error:
            raise broken(path, f"It needs the template {error}, which does not exist.") from None
        except _FAULTS as error:
            raise broken(path, str(error)) from None


def _files(theme: Path) -> Iterator[tuple[Path, Callable[[Path], None]]]:
    checks = {
        app.THEME_CSS: _check_css,
        "pictures/**/*": _check_picture,
        "icons/*": _check_picture,
        "locale/**/*.mo": _check_compiled,
        "locale/**/*.po": _check_source,
        "templates/**/*": _check_template,
    }
    for pattern, read in checks.items():
        yield from ((path, read) for path in sorted(theme.glob(pattern)) if path.is_file() and path.name[0] != ".")


def _name_of(path: Path) -> Path:
    return path.relative_to(str(settings.THEME_DIR))


def _check_css(path: Path) -> None:
    rules = re.sub(r"""/\*.*?\*/|"[^"]*"|'[^']*'""", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    if rules.count("{") != rules.count("}"):
        raise ValueError("Its curly brackets do not match.")


def _check_picture(path: Path) -> None:
    name = _name_of(path)
    ours = [each for each in app.FOLDER.glob(f"{name.parts[0]}/**/*.*") if each.stem.lower() == name.stem.lower()]
    if ours and app.FOLDER / name not in ours:
        choices = " or ".join(sorted(each.relative_to(app.FOLDER).as_posix() for each in ours))
        raise ValueError(f"To replace our picture, it must be named {choices}.")
    if path.suffix == ".svg" and ElementTree.parse(path).getroot().tag != "{http://www.w3.org/2000/svg}svg":
        raise ValueError('It must be an <svg> element with xmlns="http://www.w3.org/2000/svg".')


def _check_template(path: Path) -> None:
    text = path.read_text(encoding="utf-8")
    engines["django"].from_string(text)
    for name in re.findall(r"""\{% *(?:extends|include) +["'](.+?)["']""", text):
        engines["django"].get_template(name)


def _check_place(path: Path) -> None:
    language = path.parent.parent.name
    folder = translation.to_locale(translation.to_language(language))
    if path.stem not in DOMAINS or _name_of(path).parent != Path("locale", folder, "LC_MESSAGES"):
        raise ValueError("A catalogue must be django or djangojs, in a folder such as locale/pt_BR/LC_MESSAGES.")


def _check_compiled(path: Path) -> None:
    _check_place(path)
    with path.open("rb") as file:
        rule = gettext.GNUTranslations(file).info().get("plural-forms", "nplurals=2")
    forms = int(rule.partition("nplurals=")[2].partition(";")[0])
    for entry in polib.mofile(str(path)):
        if entry.msgid_plural and len(entry.msgstr_plural) != forms:
            raise ValueError(f"{entry.msgid!r} must have {forms} plural forms, as the Plural-Forms header says.")
        for said in entry.msgstr_plural.values() if entry.msgid_plural else [entry.msgstr]:
            _check_sentence(entry.msgid, entry.msgid_plural, said)


def _check_sentence(english: str, plural: str, said: str) -> None:
    if unknown := set(_PLACEHOLDER.findall(said)) - set(_PLACEHOLDER.findall(english + plural)):
        raise ValueError(f"The translation of {english!r} has {min(unknown)}, which the English does not.")
    if "%(" in english and "%" in re.sub(r"%%|%\(\w+\)[sd]", "", said):
        raise ValueError(f"The translation of {english!r} has a % that is no placeholder. Write %% for the sign.")


def _check_source(path: Path) -> None:
    _check_place(path)
    compiled = path.with_suffix(".mo")
    if _sentences(polib.pofile(str(path)).translated_entries()) != _sentences(
        polib.mofile(str(compiled)) if compiled.exists() else []
    ):
        raise ValueError("It has not been compiled since it changed. Run `ohno compilemessages` in the theme's folder.")


def _sentences(entries: list[polib.POEntry] | list[polib.MOEntry]) -> dict[str, object]:
    return {each.msgid: each.msgstr or each.msgstr_plural for each in entries}
