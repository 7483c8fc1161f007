"""The bare view, behind Django's own handler at /bare and behind our gateway at /api/bare."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, JsonResponse
from django.urls import path

from benchmarks.baseline.models import Counter, Entry
from ohno_service.api.http import health


@transaction.atomic
def bare(request: HttpRequest, number: int) -> JsonResponse:
    counter: Counter = QuerySet(Counter).select_for_update().get(id=number)
    counter.version += 1
    counter.save(update_fields=["version"])
    Entry(counter_id=number, number=counter.version).save()
    return JsonResponse({"version": counter.version})


urlpatterns = [path("bare/<int:number>", bare), path("api/bare/<int:number>", bare), path("readyz", health.readyz)]
