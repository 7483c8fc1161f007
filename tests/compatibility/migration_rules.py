"""What a migration may do while the release before it is serving."""

from django.db import migrations, models
from django.db.models import NOT_PROVIDED

from ohno_service.base.online import AddIndexOnline

# Tables that stay small, however many people play. Reading one whole under a lock does no harm.
SMALL = {"dailyfigures", "heartbeat", "servicestate", "setback", "staff"}
_NO_SQL = (migrations.AlterModelOptions, migrations.AlterModelManagers)


def objections(migration, state):
    """`state` is the project's before this migration."""
    made, state = set(), state.clone()
    for operation in migration.operations:
        if isinstance(operation, migrations.CreateModel):
            made.add(operation.name_lower)
        elif getattr(operation, "model_name_lower", None) not in made and (
            why := _why_not(migration, operation, state)
        ):
            yield f"{migration}: {operation.describe()}: {why}"
        operation.state_forwards(migration.app_label, state)


def _why_not(migration, operation, state):
    is_big = getattr(operation, "model_name_lower", None) not in SMALL
    match operation:
        case migrations.AddField(field=field):
            if not field.null and field.db_default is NOT_PROVIDED:
                return "the release before inserts no value for it, so give it null=True or a db_default"
            checked = isinstance(field, models.fields.PositiveIntegerRelDbTypeMixin) or getattr(
                field, "db_constraint", False
            )
            computed = hasattr(field.db_default, "resolve_expression") and not isinstance(
                field.db_default, models.Value
            )
            if is_big and (field.db_index or field.unique or checked or computed):
                return "its index, check or computed default reads the whole table under a lock"
        case migrations.AlterField(field=field):
            before = state.models[migration.app_label, operation.model_name_lower].fields[operation.name]
            if _in_database(before) != _in_database(field):
                return "a column may not change, so add another"
        case AddIndexOnline():
            return "it needs atomic = False" if migration.atomic else None
        case migrations.AddIndex():
            return "it stops writes while it is built, so use AddIndexOnline" if is_big else None
        case migrations.RunPython() | migrations.RunSQL():
            if not getattr(migration, "safe_because", ""):
                return "no tool can judge it, so say in the migration's safe_because why it is safe"
        case _ if not isinstance(operation, _NO_SQL):
            return "the release before may rely on what it changes"
    return None


def _in_database(field):
    _, path, arguments, options = field.deconstruct()
    return (
        path,
        arguments,
        {name: value for name, value in options.items() if name not in (*field.non_db_attrs, "default")},
    )
