"""Encrypt the TOTP keys, and hash the recovery codes, that 1.0.0 stored in the clear."""

from django.db import migrations

from ohno_service.base import encryption
from ohno_service.dashboard.second_factor import hashed


def seal(apps, schema_editor):
    alias = schema_editor.connection.alias
    for device in apps.get_model("otp_totp", "TOTPDevice").objects.using(alias):
        device.key = encryption.encrypt(bytes.fromhex(device.key))
        device.save()
    for code in apps.get_model("otp_static", "StaticToken").objects.using(alias).select_related("device"):
        code.token = hashed(code.device.user_id, code.token)
        code.save()


class Migration(migrations.Migration):
    dependencies = [("dashboard", "0002_operating"), ("otp_static", "0003_add_timestamps")]
    operations = [migrations.RunPython(seal)]
