"""The psycopg connection class, which sets our timeouts and makes the pool's health check cheap."""

import select
from typing import Any, Self

import psycopg

# A value that the operator has set for the role, the database or in the URL is left alone, unless it lets a
# commit be answered before it is on the disk. Only the hand-written statements are prepared, and each goes by an index
# whatever its values, so planning it once is enough.
_SETTINGS = """SELECT set_config(name, value, false)
    FROM (VALUES ('lock_timeout', '5s'), ('idle_in_transaction_session_timeout', '60s'),
        ('plan_cache_mode', 'force_generic_plan'), ('synchronous_commit', 'on')) AS wanted (name, value)
    WHERE current_setting(name) IN ('0', 'auto', 'off')"""


class Connection(psycopg.Connection[Any]):
    """A connection that applies our settings after connecting, because poolers refuse them as start-up options."""

    @classmethod
    def connect(cls, *arguments: Any, **options: Any) -> Self:
        opened = super().connect(*arguments, **options)
        opened.execute(_SETTINGS)
        return opened

    def execute(self, query: Any, *arguments: Any, **options: Any) -> Any:
        """Run a statement, but skip the pool's health check, an empty query, if the socket has nothing to read.

        A server that closes a connection makes its socket readable, so the check still runs then.
        """
        if query == "" and not self.closed and self._is_silent():
            return None
        return super().execute(query, *arguments, **options)

    def _is_silent(self) -> bool:
        watch = select.poll()
        watch.register(self.fileno(), select.POLLIN)
        return not watch.poll(0)
