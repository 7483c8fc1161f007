"""Encrypt the grants that 1.0.0 stored in the clear."""

from django.db import migrations

from ohno_service.base import encryption

COLUMNS = ["authorization_code", "refresh_token"]


def seal(apps, schema_editor):
    grants = apps.get_model("players", "AppleGrant").objects.using(schema_editor.connection.alias)
    for pk, *values in list(grants.values_list("pk", *COLUMNS)):
        grants.filter(pk=pk).update(
            **{name: encryption.encrypt(value.encode()) for name, value in zip(COLUMNS, values, strict=True)}
        )


class Migration(migrations.Migration):
    dependencies = [("players", "0005_operating")]
    operations = [migrations.RunPython(seal)]
