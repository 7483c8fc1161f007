"""Cookies that bring the web app's profiles back after a browser has erased its storage.

Safari erases what a script has stored after a week without a visit, but not the cookies that a server has set.
Each profile has two cookies. One holds its token, and is HttpOnly. The other, its mark, holds nothing: the app can
delete it with no network, and a profile without its mark has signed out.

The browser sends both only to this view, which reads no database and signs nobody in.
"""

import re
from datetime import timedelta
from typing import Annotated, Self
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseForbidden, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from ohno_service.base.pages import strict

PATH = "profile-cookies"
# Browsers allow no longer. Each visit starts it again.
LIFETIME = timedelta(days=400)
# A reply sets this many profiles at most, and deletes as many, because nginx takes only 4 KB of headers from us.
BATCH = 5

_TOKEN, _MARK = "ohno_token_", "ohno_here_"
_VALUE = re.compile(r"([^.]*)\.([^.]*)\.([01])([01])([01])")


class _Profile(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)

    id: UUID
    token: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
    service_id: UUID | None = None
    is_child: bool = False
    is_guest: bool = True
    is_gated: bool = True
    """Whether someone else who uses the device may be a minor."""

    def cookie(self) -> str:
        return f"{self.token}.{self.service_id or ''}.{self.is_child:d}{self.is_guest:d}{self.is_gated:d}"

    @classmethod
    def from_cookie(cls, name: str, value: str) -> Self | None:
        """Return the profile in a token's cookie, or None if it is another cookie or is damaged."""
        if not name.startswith(_TOKEN) or not (found := _VALUE.fullmatch(value)):
            return None
        parts = [name.removeprefix(_TOKEN), *(part or None for part in found.groups())]
        try:
            return cls.model_validate(dict(zip(cls.model_fields, parts, strict=True)))
        except ValidationError:
            return None


_TO_KEEP: TypeAdapter[list[_Profile]] = TypeAdapter(Annotated[list[_Profile], Field(max_length=BATCH)])


@csrf_exempt
@never_cache
@strict
@require_POST
def exchange(request: HttpRequest) -> HttpResponse:
    """Set the cookies of the profiles in the body, and answer with those that the browser had."""
    if not _is_from_our_script(request):
        return HttpResponseForbidden()
    try:
        to_keep = _TO_KEEP.validate_json(request.body)
    except ValidationError:
        return HttpResponseBadRequest()
    had = [each for name, value in request.COOKIES.items() if (each := _Profile.from_cookie(name, value))]
    here = [each for each in had if f"{_MARK}{each.id}" in request.COOKIES]
    left = [each for each in had if each not in here][:BATCH]
    response = JsonResponse({"here": _listed(here), "left": _listed(left)})
    secure = settings.HTTPS or request.is_secure()
    for each in left:
        response.delete_cookie(f"{_TOKEN}{each.id}", path=f"/{PATH}", samesite="Strict")
    for each in to_keep:
        # The mark goes first, so that another tab never sees a new token without it.
        for name, value in ((_MARK, "1"), (_TOKEN, each.cookie())):
            response.set_cookie(
                f"{name}{each.id}",
                value,
                max_age=LIFETIME,
                path=f"/{PATH}",
                secure=secure,
                httponly=name == _TOKEN,
                samesite="Strict",
            )
    return response


def _is_from_our_script(request: HttpRequest) -> bool:
    """Say whether a request is the app's own. Another origin can send JSON only after a preflight, which is refused."""
    origins = (f"http://{request.get_host()}", f"https://{request.get_host()}", settings.PUBLIC_URL)
    return (
        request.content_type == "application/json"
        and request.headers.get("Origin") in origins
        and request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    )


def _listed(profiles: list[_Profile]) -> list[dict[str, object]]:
    return [each.model_dump(mode="json", by_alias=True, exclude_none=True) for each in profiles]
