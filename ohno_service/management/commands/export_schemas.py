"""`ohno export_schemas`."""

import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ohno_service.api.graphql.schema import schema
from ohno_service.api.rest.root import api


class Command(BaseCommand):
    help = "Write schema.graphql and openapi.json into a folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "schema.graphql").write_text(f"{schema.as_str()}\n", encoding="utf-8")
        (folder / "openapi.json").write_text(f"{json.dumps(api.get_openapi_schema(), indent=1)}\n", encoding="utf-8")
