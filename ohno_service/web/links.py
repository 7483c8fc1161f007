"""An invite link's landing page, and the files that let phones open such links in an app."""

import re

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from ohno_service.base import ids
from ohno_service.base.pages import strict
from players import languages
from players.notifications import kinds

APP_PATHS = ["/join/*", *(re.sub("{.*}", "*", path) for path in kinds.PATHS)]


@require_safe
@strict
def invite(request: HttpRequest, typed: str) -> HttpResponse:
    """Show an invite link's landing page.

    The code is not looked up, so the page shows no name and cannot be used to guess codes.
    """
    code = ids.read_code(f"/join/{typed}")
    well_formed = len(code) == 8
    context = {
        "code": code if well_formed else None,
        "spaced": f"{code[:4]} {code[4:]}",
        "app_store_url": settings.APP_STORE_URL,
        "play_store_url": settings.PLAY_STORE_URL,
    }
    return languages.page(request, "web/invite.html", context, status=200 if well_formed else 404)


@require_safe
def apple_app_site_association(request: HttpRequest) -> HttpResponse:
    if not settings.IOS_APP_IDS:
        raise Http404
    details = [{"appIDs": settings.IOS_APP_IDS, "components": [{"/": path} for path in APP_PATHS]}]
    return JsonResponse({"applinks": {"details": details}})


@require_safe
def android_asset_links(request: HttpRequest) -> HttpResponse:
    if not settings.ANDROID_PACKAGE:
        raise Http404
    target = {
        "namespace": "android_app",
        "package_name": settings.ANDROID_PACKAGE,
        "sha256_cert_fingerprints": settings.ANDROID_FINGERPRINTS,
    }
    return JsonResponse([{"relation": ["delegate_permission/common.handle_all_urls"], "target": target}], safe=False)
