"""Our connection to Postgres."""

import select
from typing import Any, Self

import psycopg

# A value that the operator has set for the role, the database or in the URL is left alone.
_TIMEOUTS = """SELECT set_config(name, value, false)
    FROM (VALUES ('lock_timeout', '5s'), ('idle_in_transaction_session_timeout', '60s')) AS wanted (name, value)
    WHERE current_setting(name) = '0'"""


class Connection(psycopg.Connection[Any]):
    """Sets its timeouts once connected, because poolers refuse them as start-up options."""

    @classmethod
    def connect(cls, *arguments: Any, **options: Any) -> Self:
        opened = super().connect(*arguments, **options)
        opened.execute(_TIMEOUTS)
        return opened

    def execute(self, query: Any, *arguments: Any, **options: Any) -> Any:
        """The pool tries an empty statement before each use. A server that has gone says so unasked, so if the socket
        is silent that round trip is spared.
        """
        if query == "" and not self.closed and self._is_silent():
            return None
        return super().execute(query, *arguments, **options)

    def _is_silent(self) -> bool:
        watch = select.poll()
        watch.register(self.fileno(), select.POLLIN)
        return not watch.poll(0)
