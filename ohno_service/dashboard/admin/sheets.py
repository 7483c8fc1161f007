"""CSV exports in which a spreadsheet cannot take users' text for a formula."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.http import HttpResponse

MAX_ROWS = 100_000


def download(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    """Return the rows as a CSV download. It starts with a byte order mark, which tells Excel that it is UTF-8."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    writer.writerow(header)
    writer.writerows([_cell(value) for value in row] for row in rows)
    return HttpResponse(
        sheet.getvalue().encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, dict):
        return json.dumps(value)
    if isinstance(value, str) and _could_be_formula(value):
        return f"'{value}"
    return value


def _could_be_formula(text: str) -> bool:
    """Return whether a spreadsheet might run the text as a formula.

    Some spreadsheets accept the full-width signs too, which NFKC catches.
    """
    return text.startswith(("\t", "\r", "\n")) or unicodedata.normalize("NFKC", text).lstrip().startswith(tuple("=+-@"))
