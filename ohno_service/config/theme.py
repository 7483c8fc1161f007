"""Reading the product's name, and the folder of its theme."""

import gettext
import struct
from pathlib import Path

from ohno_service.config import environment
from ohno_service.config.environment import WrongSetting

MAX_NAME_LENGTH = 40


def app_name() -> str:
    name = " ".join(environment.text("OHNO_APP_NAME", "Oh NO!").split())
    if len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise WrongSetting("OHNO_APP_NAME", f"must be at most {MAX_NAME_LENGTH} printable characters.")
    return name


def folder() -> Path | None:
    if not (given := environment.text("OHNO_THEME_DIR")):
        return None
    if not (found := Path(given).expanduser().resolve()).is_dir():
        raise WrongSetting("OHNO_THEME_DIR", f"must be a folder, and {found} is not one.")
    # Django reads this one as it loads, before `web.themes` can check the rest.
    for english in found.glob("locale/en/LC_MESSAGES/django.mo"):
        try:
            with english.open("rb") as file:
                gettext.GNUTranslations(file)
        except (OSError, ValueError, LookupError, struct.error) as error:
            raise broken(english, f"{error}. Delete it, and compile it again.") from None
    return found


def broken(path: Path, why: str) -> WrongSetting:
    return WrongSetting("OHNO_THEME_DIR", f"has a broken file, {path}: {' '.join(why.split())}")


def part(theme: Path | None, name: str) -> list[Path]:
    """Return the theme's subfolder of this name in a list, which is empty if there is none."""
    return [theme / name] if theme and (theme / name).is_dir() else []
