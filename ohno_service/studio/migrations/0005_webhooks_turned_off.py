from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("studio", "0004_sign_ins_of_unknown_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="staff_mailed_at",
            field=models.DateTimeField(help_text="When staff were mailed that it is off.", null=True),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="disabled_at",
            field=models.DateTimeField(help_text="When it answered 410, or had failed for too long.", null=True),
        ),
    ]
