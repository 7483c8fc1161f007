"""Drop the two flags that the origin replaces. Postgres cannot alter a table in the transaction that updated it."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0012_origin")]

    operations = [migrations.RemoveField("game", "among_strangers"), migrations.RemoveField("game", "is_rematch")]
