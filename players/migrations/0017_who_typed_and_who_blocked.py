import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0016_ended_tokens"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="block",
            name="one_block_per_pair",
        ),
        migrations.AddField(
            model_name="block",
            name="made_by",
            field=models.ForeignKey(
                db_index=False,
                help_text="The guardian who made it for a child. Null for the blocker's own.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="block",
            name="name_seen",
            field=models.TextField(default="", help_text="The typed name that the blocker saw then, if they saw one."),
        ),
        migrations.AddField(
            model_name="group",
            name="named_by",
            field=models.ForeignKey(
                db_index=False,
                help_text="The organiser who typed the name.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="named_by",
            field=models.ForeignKey(
                db_index=False,
                help_text="Who typed the name of a child or a pupil.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(fields=("blocker", "blocked", "made_by"), name="one_block_per_guardian"),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(
                condition=models.Q(("made_by", None)), fields=("blocker", "blocked"), name="one_own_block"
            ),
        ),
    ]
