from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0014_guardian_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="notification",
            name="change",
            field=models.CharField(help_text="For CHILD_CHANGED.", max_length=20, null=True),
        ),
    ]
