from django.db import migrations


class Migration(migrations.Migration):
    """A key that was revoked kept its tokens and webhooks. That is what a retired key does now."""

    dependencies = [("studio", "0001_initial")]

    operations = [migrations.RenameField("serverkey", "revoked_at", "stopped_at")]
