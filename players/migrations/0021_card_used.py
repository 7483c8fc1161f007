"""Record whether each pupil has used their card. A sign-in has always left a device, or moved `last_seen_at`."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import F, Q


def mark_used_cards(apps: Apps, editor: object) -> None:
    pupils = apps.get_model("players", "Player").objects.filter(pupil_of__isnull=False)
    seen = pupils.filter(Q(last_seen_at__gt=F("created_at")) | Q(devices__isnull=False))
    apps.get_model("players", "Membership").objects.filter(player__in=seen.values("id")).update(card_used=True)


class Migration(migrations.Migration):
    dependencies = [("players", "0020_address_moves")]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="card_used",
            field=models.BooleanField(db_default=False, default=False, help_text="Whether a pupil has ever signed in."),
        ),
        migrations.RunPython(mark_used_cards, migrations.RunPython.noop),
    ]
