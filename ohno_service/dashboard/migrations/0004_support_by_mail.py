"""Turn an email address that was saved as the Support link, and so became https://ADDRESS, into a mailto: link."""

import re

from django.db import migrations


def convert(apps, schema_editor):
    for state in apps.get_model("base", "ServiceState").objects.using(schema_editor.connection.alias):
        if typed := re.fullmatch(r"https://([^/:@]+@[^/:@]+)/?", state.links.get("support") or ""):
            state.links["support"] = f"mailto:{typed[1]}"
            state.save(update_fields=["links"])


class Migration(migrations.Migration):
    dependencies = [("dashboard", "0003_seal_second_factors"), ("base", "0007_studio")]

    operations = [migrations.RunPython(convert, migrations.RunPython.noop)]
