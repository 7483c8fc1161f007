from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0018_credit_names_and_blocks"),
    ]

    operations = [
        migrations.AddField(
            model_name="account",
            name="email_server_key",
            field=models.UUIDField(
                blank=True, editable=False, help_text="The server key that it goes back to.", null=True
            ),
        ),
        migrations.AddField(
            model_name="device",
            name="server_key",
            field=models.UUIDField(
                blank=True, editable=False, help_text="The server key that it goes back to.", null=True
            ),
        ),
        migrations.AddField(
            model_name="identity",
            name="server_key",
            field=models.UUIDField(
                blank=True, editable=False, help_text="The server key that it goes back to.", null=True
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="server_key",
            field=models.UUIDField(
                blank=True, editable=False, help_text="The server key that it goes back to.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="device",
            index=models.Index(
                condition=models.Q(("server_key__isnull", False)), fields=["server_key"], name="devices_by_key"
            ),
        ),
    ]
