"""Record which children have sat at a table with a guardian or a sibling, so that their tokens go on showing those."""

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q


def introduce(apps, schema_editor):
    def rows(app, name):
        return apps.get_model(app, name).objects.using(schema_editor.connection.alias)

    seats = rows("games", "Seat").filter(player__is_child=True, game__origin__in=["CODE", "REMATCH", "SEASON"])
    mine = rows("players", "Guardian").filter(child=OuterRef("player"))
    shared = rows("players", "Guardian").filter(adult=OuterRef("adult"), child=OuterRef(OuterRef("other")))
    related = Exists(mine.filter(Q(adult=OuterRef("other")) | Exists(shared)))
    relatives = seats.annotate(other=F("game__seats__player")).filter(related)
    met = {pair for pair in relatives.values_list("player", "other").distinct() if pair[0] != pair[1]}
    acquaintances = rows("players", "Acquaintance")
    added = (acquaintances.model(player_id=a, other_id=b) for a, b in met | {pair[::-1] for pair in met})
    acquaintances.bulk_create(added, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0013_drop_origin_flags"), ("players", "0018_credit_names_and_blocks")]

    operations = [migrations.RunPython(introduce)]
