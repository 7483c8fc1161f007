import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0013_every_guardian_is_a_row"),
    ]

    operations = [
        migrations.AlterField(
            model_name="consent",
            name="given_by",
            field=models.ForeignKey(
                db_index=False,
                help_text="The guardian who gave it, if that was recorded.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AlterField(
            model_name="consent",
            name="withdrawn_by",
            field=models.ForeignKey(
                db_index=False,
                help_text="The guardian who withdrew it, if that was recorded.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AlterField(
            model_name="device",
            name="made_by",
            field=models.ForeignKey(
                db_index=False,
                help_text="The guardian who signed a child in.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AlterField(
            model_name="pairing",
            name="made_by",
            field=models.ForeignKey(
                db_index=False,
                help_text="The guardian who made a child's code.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
    ]
