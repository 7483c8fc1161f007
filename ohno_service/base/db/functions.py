"""SQL functions that Django lacks."""

from typing import Any

from django.db.models import Func, IntegerField


class JsonLength(Func):
    """The length of a JSON list, counted in the database."""

    function, output_field = "json_array_length", IntegerField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, function="jsonb_array_length")
