import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0013_one_row_per_choice"),
        ("players", "0014_guardian_keys"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="preference",
            name="left_out",
        ),
        migrations.AlterField(
            model_name="delivery",
            name="reader",
            field=models.ForeignKey(
                db_index=False,
                help_text="The guardian who gets a mail about a child.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
    ]
