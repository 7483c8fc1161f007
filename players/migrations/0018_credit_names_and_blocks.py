"""Work out who typed each child's and group's name, and who made each block, as far as the stored rows tell."""

from django.db import migrations
from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.utils import timezone


def fill_in(apps, schema_editor):
    def rows(name, app="players"):
        return apps.get_model(app, name).objects.using(schema_editor.connection.alias)

    credit_names(rows)
    credit_blocks(rows)
    send_again(rows)


def credit_names(rows):
    """Take a name for the first guardian's, or for the longest-standing organiser's."""
    first = rows("Guardian").filter(child=OuterRef("id")).order_by("number").values("adult")[:1]
    rows("Player").filter(is_child=True, pupil_of=None).update(named_by=Subquery(first))
    organisers = rows("Membership").filter(role="ORGANISER").order_by("created_at", "id").values("player")
    rows("Group").update(named_by=Subquery(organisers.filter(group=OuterRef("id"))[:1]))
    pupils = rows("Player").filter(pupil_of__isnull=False)
    pupils.update(named_by=Subquery(organisers.filter(group=OuterRef("pupil_of"))[:1]))


def credit_blocks(rows):
    """Take an only guardian for the maker of their child's blocks, and keep the names of those who knew each other.

    A block whose maker is unknown counts as the child's own, and keeps no name, since the child would see it.
    """
    blocks, guardians = rows("Block"), rows("Guardian")
    blocks.filter(Exists(guardians.filter(adult=OuterRef("blocker"), child=OuterRef("blocked")))).delete()
    alone = guardians.values("child").annotate(count=Count("id")).filter(count=1).values("child")
    blocks.filter(blocker__in=alone).update(
        made_by=Subquery(guardians.filter(child=OuterRef("blocker")).values("adult"))
    )

    met = rows("Acquaintance").filter(player=OuterRef("blocker"), other=OuterRef("blocked"))
    members = rows("Membership").filter(joined=True)
    mates = members.filter(
        player=OuterRef("blocker"), group__memberships__in=members.filter(player=OuterRef(OuterRef("blocked")))
    )
    young = timezone.now().year - 13
    minors = rows("Player").filter(Q(is_child=True) | Q(birth_year__gte=young) | Q(latest_birth_year__gte=young))
    known = blocks.filter(Exists(met) | Exists(mates), Q(made_by__isnull=False) | ~Q(blocker__in=minors))
    known.update(name_seen=Subquery(rows("Player").filter(id=OuterRef("blocked")).values("display_name")))


def send_again(rows):
    """Have apps replace the names that they hold of someone on the other side of a block."""
    followups = rows("Followup", "base")
    blocks = rows("Block").order_by("blocker", "-created_at").values_list("blocker", "created_at")
    followups.bulk_create(
        (
            followups.model(fact=fact, subject=blocker, at=at, due_at=at)
            for blocker, at in dict(blocks).items()
            for fact in ("FACE_CHANGED", "READER_CHANGED")
        ),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("players", "0017_who_typed_and_who_blocked"), ("base", "0008_shut_out_older_releases")]

    operations = [migrations.RunPython(fill_in)]
