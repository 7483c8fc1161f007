from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0008_consequences_index"),
    ]

    operations = [
        migrations.AddField(
            model_name="pushaddress",
            name="installation",
            field=models.CharField(
                help_text="A digest of the app's installation id and the token.", max_length=64, null=True
            ),
        ),
    ]
