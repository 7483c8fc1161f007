"""Stop releases before 2.0.0 from starting on this database.

They do not check for migrations that they do not know. But `ohno serve` and `ohno worker` of each read this column
before they serve, so under its new name they stop with an error.
"""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("base", "0007_studio"),
    ]

    operations = [
        migrations.RenameField(model_name="servicestate", old_name="secret_key_digest", new_name="key_digest"),
    ]
