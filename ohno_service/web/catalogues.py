"""The web app's translations, which Django merges from a theme's `djangojs` catalogues and ours."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_noop
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog

from players.notifications import words

LOCALE = Path(__file__).parent / "locale"
# What start.js says when the app cannot load, and so cannot fetch its catalogue either.
FAILURE = (
    gettext_noop("{0} could not start. Check the connection. If that does not help, this browser may be too old."),
    gettext_noop("Try again"),
)


@cache
def _catalogue(language: str) -> tuple[dict[str, Any], str]:
    """Return a language's sentences, and its rule for plural forms as an expression in `n`."""
    view = JavaScriptCatalog()
    view.translation = DjangoTranslation(language, domain="djangojs", localedirs=[str(LOCALE)])
    return view.get_catalog(), str(view.get_plural() or "n != 1")


def modules() -> dict[str, bytes]:
    """Return a JavaScript module for each language, by its file's name."""
    return {f"locale/{language}.js": _module(*_catalogue(language)) for language in words.LANGUAGES}


def _module(sentences: dict[str, Any], plural: str) -> bytes:
    written = json.dumps(sentences, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return f"export const plural = (n) => Number({plural});\nexport const sentences = {written};\n".encode()


@cache
def product() -> dict[str, Any]:
    """Return what the page tells its scripts before they load a catalogue. English has one only in a theme."""
    languages = {}
    for language in sorted(words.LANGUAGES):
        sentences = _catalogue(language)[0]
        failure = [sentences.get(each, each).replace("{0}", settings.APP_NAME) for each in FAILURE]
        languages[language] = {"hasCatalogue": bool(sentences), "failure": failure}
    return {"name": settings.APP_NAME, "languages": languages}
