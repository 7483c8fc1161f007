"""The `ohno` command: Django's manage.py, with settings that fail in one line."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ohno_service.settings")
    execute_from_command_line(["ohno", *sys.argv[1:]])
