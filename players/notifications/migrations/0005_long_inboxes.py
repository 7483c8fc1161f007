from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notifications", "0004_carry_choices_over")]

    operations = [
        migrations.AddField(
            model_name="feed",
            name="read_until",
            field=models.DateTimeField(help_text="A task is marking the entries up to then read.", null=True),
        ),
    ]
