"""Stop a process of a release before 2.0.0 from loading any player, however it was started.

Such a process does not check for migrations that it does not know. It loads a whole player before it deletes one,
changes a consent or sends an alert, so with this column renamed it can do none of those.
"""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0014_guardian_keys")]

    operations = [
        migrations.AlterField(
            "player", "vacation_year", models.PositiveSmallIntegerField(default=0, db_column="allowance_year")
        ),
    ]
