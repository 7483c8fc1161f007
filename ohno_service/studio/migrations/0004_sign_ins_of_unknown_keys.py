"""Mark every way in to a studio's players as made by an unknown key, so that revoking any present key ends it."""

from uuid import UUID

from django.db import migrations

UNKNOWN_KEY = UUID(int=0)


def mark(apps, schema_editor):
    def rows(name):
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    accounts = rows("players.Identity").filter(provider="STUDIO").values("account")
    adults = rows("players.Player").filter(account__in=accounts, is_child=False)
    rows("studio.ServerKey").update(made_unknown=True)
    for name, own in (("players.Device", "player__in"), ("players.Pairing", "child__in")):
        rows(name).filter(**{own: adults}).update(server_key=UNKNOWN_KEY)
        rows(name).filter(made_by__in=adults).update(server_key=UNKNOWN_KEY)
    rows("players.Account").filter(id__in=accounts, email__isnull=False).update(email_server_key=UNKNOWN_KEY)
    rows("players.Identity").filter(account__in=accounts).exclude(provider="STUDIO").update(server_key=UNKNOWN_KEY)
    with schema_editor.connection.cursor() as cursor:
        cursor.execute(
            """INSERT INTO studio_keyuse (key_id, player_id)
            SELECT k.id, p.id FROM studio_serverkey k, players_player p WHERE NOT p.is_child
            AND p.account_id IN (SELECT account_id FROM players_identity WHERE provider = 'STUDIO')"""
        )


class Migration(migrations.Migration):
    dependencies = [("studio", "0003_what_a_key_made"), ("players", "0019_what_a_key_made")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
