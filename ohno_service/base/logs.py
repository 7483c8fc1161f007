"""Log lines that carry the request's id, and no token, card or name.

Our own messages hold ids only. What libraries put into theirs is left out, and so is the text of every
exception: validation and database errors quote the values that they refuse.
"""

import errno
import json
import logging
import re
import smtplib
import sqlite3
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import psycopg
import pydantic_core

request_id: ContextVar[str] = ContextVar("request_id", default="")

_OURS = ("ohno_service", "games", "players")
_PLACEHOLDER = re.compile(r"%(\(\w+\))?[-#0 +.\d]*[a-z]")


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(fields(record), default=str)


class Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = fields(record)
        head = [line.pop(name) for name in ("time", "level", "logger", "message")]
        stack = line.pop("traceback", [])
        return "\n  ".join([" ".join([*head, *(f"{name}={value}" for name, value in line.items())]), *stack])


def fields(record: logging.LogRecord) -> dict[str, Any]:
    line = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "message": _message(record),
        **({"request_id": found} if (found := request_id.get()) else {}),
        **getattr(record, "facts", {}),
    }
    if match := getattr(getattr(record, "request", None), "resolver_match", None):
        line["route"] = f"/{match.route}"
    if record.exc_info and (error := record.exc_info[1]):
        line["error"], line["traceback"] = type(error).__name__, _stack(error)
        if details := _details(error.__cause__) | _details(error):
            line["error_details"] = details
    return line


def _details(error: BaseException | None) -> dict[str, Any]:
    """Return the parts of an error that are safe to log: those from our code or schema, or from a fixed list."""
    found: dict[str, Any] = {}
    match error:
        case psycopg.Error(diag=told):
            found = {"sqlstate": error.sqlstate, "constraint": told.constraint_name}
            found |= {"table": told.table_name, "column": told.column_name}
        case sqlite3.Error():
            named = str(error).partition("constraint failed: ")[2]
            found = {"sqlite": getattr(error, "sqlite_errorname", None), "constraint": named}
        case pydantic_core.ValidationError():
            found = {"problems": sorted({each["type"] for each in error.errors()})}
        case smtplib.SMTPResponseException():
            found = {"smtp": error.smtp_code}
        case OSError():
            found = {"errno": errno.errorcode.get(error.errno or 0)}
        case AttributeError() | NameError() | ImportError():
            found = {"name": error.name}
    return {name: value for name, value in found.items() if value}


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] in _OURS:
        return record.getMessage()
    if record.name == "django.request":
        return "A page failed"
    template = record.msg if isinstance(record.msg, str) else type(record.msg).__name__
    return _PLACEHOLDER.sub("...", template.strip().partition("\n")[0])


def _stack(error: BaseException) -> list[str]:
    lines: list[str] = []
    cause: traceback.TracebackException | None = traceback.TracebackException.from_exception(error, lookup_lines=False)
    while cause:
        lines[:0] = [*(f"{at.filename}:{at.lineno} in {at.name}" for at in cause.stack), cause.exc_type.__name__]
        cause = cause.__cause__ or cause.__context__
    return ["Traceback, innermost last:", *lines]
