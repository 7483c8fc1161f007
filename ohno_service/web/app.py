"""The reference web app's page, files, manifest and service worker."""

import hashlib
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ohno_service.base import compression
from ohno_service.base.pages import strict
from ohno_service.web import catalogues
from players.notifications import kinds

FOLDER = Path(__file__).parent / "static" / "web"
# A wheel has the client library's modules in FOLDER. A checkout has them here.
_LIBRARY = Path(__file__).parents[2] / "sdk" / "src"
_IMPORT = re.compile(r'^(?:import|export)\b[^;"]*from ?"(\.[^"]+)"', re.MULTILINE)
_JSDOC = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)
_PAPER = re.compile(r"--paper\s*:\s*([^;}]*[^;}\s])")
THEME_CSS = "theme.css"
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True, slots=True)
class Release:
    """The web app's files. Their addresses hold a digest of them all, so a browser never mixes two releases."""

    digest: str
    files: Mapping[str, bytes]

    @property
    def root(self) -> str:
        return f"/app/{self.digest}"


@cache
def release() -> Release:
    paths = [path for path in FOLDER.rglob("*") if path.suffix in TYPES]
    files = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}
    files |= {name: path.read_bytes() for name, path in _theme_files().items()} | catalogues.modules()
    if "sdk/index.js" not in files:
        files |= {f"sdk/{each.relative_to(_LIBRARY).as_posix()}": each.read_bytes() for each in _LIBRARY.rglob("*.js")}
    files = {name: _as_served(name, files[name]) for name in sorted(files) if name != "sdk/react.js"}
    return Release(hashlib.sha256(repr(files).encode()).hexdigest()[:12], files)


def _theme_files() -> dict[str, Path]:
    """Return the files that a theme replaces or adds, by their names in the app."""
    if not (theme := settings.THEME_DIR):
        return {}
    paths = [*theme.glob(THEME_CSS), *(path for _, folder in settings.STATICFILES_DIRS for path in folder.rglob("*"))]
    shown = (path for path in paths if path.suffix in TYPES and not path.name.startswith("."))
    return {path.relative_to(theme).as_posix(): path for path in shown}


@cache
def _paper() -> tuple[str, str]:
    """Return the page's colour by day and by night, for the browser's own bars. They are the values of `--paper`."""
    files = release().files
    found = _PAPER.findall(files.get(THEME_CSS, b"").decode()) or _PAPER.findall(files["styles/base.css"].decode())
    return found[0], found[-1]


def _as_served(name: str, source: bytes) -> bytes:
    """Blank out a script's JSDoc, which no browser reads. Every line keeps its number."""
    if not name.endswith(".js") or name.startswith("vendor/"):
        return source
    return _JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


@cache
def _first_modules() -> list[str]:
    """Return the modules that the app imports as it starts, so that a browser can fetch them all at once."""
    found = ["main.js"]
    for name in found:
        for relative in _IMPORT.findall(release().files[name].decode()):
            if (imported := posixpath.normpath(posixpath.join(name, "..", relative))) not in found:
                found.append(imported)
    return found


@require_safe
@strict
@compression.public_file
@cache_control(no_cache=True)
def page(request: HttpRequest) -> HttpResponse:
    """Serve the app's page.

    A login card's link, which has `?card`, gets it with the status 404. Its code signs in for good, and Chromium does
    not offer the address of a failed page again.
    """
    context = {
        "root": release().root,
        "modules": _first_modules(),
        "app_name": settings.APP_NAME,
        "product": catalogues.product(),
        "paper": _paper(),
    }
    return render(request, "web/app.html", context, status=404 if "card" in request.GET else 200)


def linked_page(request: HttpRequest, id: str = "") -> HttpResponse:
    """Serve the app's page at the address that a notification links to. The app reads the path itself."""
    return page(request)


@require_safe
@compression.public_file
def file(request: HttpRequest, digest: str, name: str) -> HttpResponse:
    """Serve one of the app's files.

    A page that was opened before an upgrade asks under another digest. It gets our file, marked not to be cached.
    """
    if name not in release().files:
        raise Http404
    keep = "public, max-age=31536000, immutable" if digest == release().digest else "no-store"
    return HttpResponse(release().files[name], content_type=TYPES[Path(name).suffix], headers={"Cache-Control": keep})


@require_safe
@strict
@compression.public_file
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker. Its text changes with each release, which makes a browser install it again."""
    screens = "|".join(path.split("/")[1] for path in kinds.PATHS)
    context = {"root": release().root, "names": " ".join(release().files), "screens": screens}
    return render(request, "web/service-worker.js", context, content_type=TYPES[".js"])


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": f"/static/web/icons/{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": settings.APP_NAME,
        "short_name": settings.APP_NAME,
        "description": "A card game for ages 4 and up. Take a turn whenever you like.",
        "start_url": "/",
        "display": "standalone",
        "background_color": _paper()[0],
        "theme_color": _paper()[0],
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
