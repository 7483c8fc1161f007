"""The health probes for a load balancer. They do not need Redis, because games can be played without it."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from games.models import Game
from ohno_service.api.http import failures
from ohno_service.base import disk, errors
from ohno_service.base.db import sql


def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "alive"})


def readyz(request: HttpRequest) -> HttpResponse:
    try:
        Game.objects.filter(invite_code="").exists()
        if disk.is_full():
            raise errors.Unavailable(disk.FULL)
        if not sql.takes_writes():
            sql.drop_dead_connections()
            raise errors.Unavailable("The database is read-only.")
    except Exception as error:
        return failures.problem(errors.Unavailable(failures.as_refusal(error).detail))
    return JsonResponse({"status": "ready"})
