"""Give each child's first guardian a row, and write down what was only implied about them."""

from itertools import groupby

from django.db import migrations, models
from django.db.models import Count, OuterRef, Q, Subquery


def fill_in(apps, schema_editor):
    def rows(name):
        return apps.get_model("players", name).objects.using(schema_editor.connection.alias)

    drop_rows_of_the_deleted(rows)
    number_guardians(rows)
    first = rows("Guardian").filter(number=0).values("adult")
    for name, child in (("Device", "player"), ("Pairing", "child")):
        unnamed = rows(name).filter(**{f"{child}__is_child": True, f"{child}__pupil_of": None}, made_by=None)
        unnamed.update(made_by=Subquery(first.filter(child=OuterRef(child))))
    credit_only_guardians(rows)


def drop_rows_of_the_deleted(rows):
    """Delete what a process of 1.2.0 left behind when it deleted a player from a newer database."""
    columns = {
        "Guardian": ("child", "adult"),
        "GuardianCode": ("child", "made_by"),
        "Answer": ("child", "guardian"),
        "Membership": ("player",),
    }
    for name, each in columns.items():
        for column in each:
            rows(name).filter(**{f"{column}__deleted_at__isnull": False}).delete()


def number_guardians(rows):
    """Number the further guardians from 1, and add the adult on whose account the child is as number 0."""
    guardians = rows("Guardian")
    further = list(guardians.order_by("child", "created_at", "id"))
    for _, own in groupby(further, lambda row: row.child_id):
        for number, row in enumerate(own, 1):
            row.number = number
    guardians.bulk_update(further, ["number"], batch_size=500)
    children = rows("Player").filter(is_child=True, account__players__is_child=False)
    firsts = children.values_list("id", "account__players", "created_at")
    added = (guardians.model(child_id=child, adult_id=adult, created_at=at) for child, adult, at in firsts)
    guardians.bulk_create(added, batch_size=500)


def credit_only_guardians(rows):
    """Record as an only guardian's answers the consents that name nobody. A second guardian's arrival did so before."""
    alone = rows("Guardian").values("child").annotate(count=Count("id")).filter(count=1).values("child")
    only = dict(rows("Guardian").filter(child__in=alone).values_list("child", "adult"))
    nameless = rows("Consent").filter(Q(given_by=None) | Q(withdrawn_at__isnull=False, withdrawn_by=None))
    consents = rows("Consent").filter(child__in=nameless.values("child")).order_by("given_at")
    latest = {(row.child_id, row.kind, row.device_id): row for row in consents if row.child_id in only}
    answers = rows("Answer")
    stored = answers.filter(child__in=nameless.values("child"))
    said = {(each.child_id, each.kind, each.device_id): each for each in stored}
    added = []
    for (child_id, kind, device_id), row in latest.items():
        if row.withdrawn_by_id if row.withdrawn_at else row.given_by_id:
            continue
        answer = {"agreed": row.withdrawn_at is None, "at": row.withdrawn_at or row.given_at}
        if (earlier := said.get((child_id, kind, device_id))) is None:
            about = {"child_id": child_id, "guardian_id": only[child_id], "kind": kind, "device_id": device_id}
            added.append(answers.model(**about, **answer))
        elif earlier.agreed != answer["agreed"]:
            answers.filter(id=earlier.id).update(**answer)
    answers.bulk_create(added, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("players", "0012_groups")]

    operations = [
        migrations.AddField(
            "guardian",
            "number",
            models.PositiveIntegerField(default=0, help_text="Rises with each new guardian. The lowest is the first."),
        ),
        migrations.RunPython(fill_in),
    ]
