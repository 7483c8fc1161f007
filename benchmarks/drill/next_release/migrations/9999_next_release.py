"""What a release may do to the busiest tables: add a column, and an index."""

from pkgutil import iter_modules

from django.db import migrations, models

from games import migrations as released
from ohno_service.base.online import AddIndexOnline


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", max(each.name for each in iter_modules(released.__path__)))]
    operations = [
        migrations.AddField("game", "next_release", models.IntegerField(db_default=0)),
        migrations.AddField("action", "next_release", models.IntegerField(null=True)),
        AddIndexOnline("action", models.Index(fields=["created_at"], name="next_release")),
    ]
