"""`ohno start_language`: write the catalogues that a theme needs for a language."""

from pathlib import Path
from typing import Any

import django
import polib
from django.apps import apps
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from ohno_service.base.errors import InvalidInput
from ohno_service.web import themes
from players import locales

_OUR_PACKAGES = ("ohno_service", "games", "players")
# Any language of ours will do, since each has every sentence.
_COMPLETE = "locale/de/LC_MESSAGES"


class Command(BaseCommand):
    help = "Write every sentence into the theme's catalogues for a language. Translations that are there are kept."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("language", help="A tag such as it or pt-BR. Use en to change the English.")

    def handle(self, *args: Any, language: str, **options: Any) -> None:
        if not settings.THEME_DIR:
            raise CommandError("Set OHNO_THEME_DIR to the theme's folder.")
        try:
            locale = translation.to_locale(locales.read_language(language))
        except InvalidInput as error:
            raise CommandError(error.detail) from None
        folder = settings.THEME_DIR / "locale" / locale / "LC_MESSAGES"
        folder.mkdir(parents=True, exist_ok=True)
        for domain in themes.DOMAINS:
            path = folder / f"{domain}.po"
            catalogue = polib.pofile(str(path)) if path.exists() else _empty(locale)
            _add_missing(catalogue, domain)
            catalogue.save(str(path))
            self.stdout.write(f"{path}: {len(catalogue.untranslated_entries())} sentences to translate")


def _empty(locale: str) -> polib.POFile:
    """Return a catalogue with no sentences. It has Django's plural forms for the language, or else those of English."""
    folders = (Path(django.__file__).parent / "conf/locale" / each for each in (locale, locale.partition("_")[0]))
    known = (polib.pofile(str(path)).metadata for each in folders for path in each.glob("LC_MESSAGES/django.po"))
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Language": locale,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": next(known, {}).get("Plural-Forms", "nplurals=2; plural=(n != 1);"),
    }
    return catalogue


def _add_missing(catalogue: polib.POFile, domain: str) -> None:
    forms = int(catalogue.metadata.get("Plural-Forms", "nplurals=2").partition("nplurals=")[2].partition(";")[0])
    present = {entry.msgid for entry in catalogue}
    ours = (Path(each.path) for each in apps.get_app_configs() if each.name.startswith(_OUR_PACKAGES))
    for path in (path for folder in ours for path in folder.glob(f"{_COMPLETE}/{domain}.po")):
        for entry in polib.pofile(str(path)):
            if entry.msgid not in present:
                present.add(entry.msgid)
                entry.msgstr, entry.msgstr_plural = "", dict.fromkeys(range(forms), "") if entry.msgid_plural else {}
                catalogue.append(entry)
