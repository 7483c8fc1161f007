"""Migration operations that do not block writes while they run."""

from typing import Any

from django.db import migrations


class AddIndexOnline(migrations.AddIndex):
    """Adds an index, concurrently on Postgres, so its migration needs `atomic = False`.

    A build that is cut short leaves an unusable index of that name, which the next try drops first.
    """

    def database_forwards(self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any) -> None:
        if schema_editor.connection.vendor != "postgresql":
            super().database_forwards(app_label, schema_editor, from_state, to_state)
            return
        model = to_state.apps.get_model(app_label, self.model_name)
        schema_editor.remove_index(model, self.index, concurrently=True)
        schema_editor.add_index(model, self.index, concurrently=True)
