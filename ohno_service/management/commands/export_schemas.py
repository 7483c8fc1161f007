"""`ohno export_schemas`: write the API schemas and the page of refusal reasons."""

import json
import re
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ohno_service.api.graphql.schema import schema
from ohno_service.api.rest.root import api
from ohno_service.api.studio import rest as studio
from ohno_service.base.reasons import Reason


def reasons_page() -> str:
    about = (
        "Each is a [refusal](api.md#errors)'s `reason`, with its `params` in italics. `make schemas` writes this page."
    )
    rows = [re.sub(r"%\((\w+)\)s", r"*\1*", f"| `{reason}` | {reason.words} |") for reason in Reason]
    return "\n".join(["# Reasons", "", about, "", "| `reason` | `user_message` in English |", "|---|---|", *rows, ""])


class Command(BaseCommand):
    help = "Write schema.graphql, openapi.json, openapi-server.json and reasons.md into a folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "schema.graphql").write_text(f"{schema.as_str()}\n", encoding="utf-8")
        (folder / "reasons.md").write_text(reasons_page(), encoding="utf-8")
        for name, described in (("openapi.json", api), ("openapi-server.json", studio.api)):
            (folder / name).write_text(f"{json.dumps(described.get_openapi_schema(), indent=1)}\n", encoding="utf-8")
