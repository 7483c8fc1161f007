import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0009_shared_tokens"),
        ("players", "0010_guardians_and_watchers"),
    ]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="reader",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                help_text="Who gets a mail about a child. Null stands for the first guardian.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
    ]
