"""The URL routes of the whole service."""

import re

from django.urls import path

from ohno_service.api.accounts import apple_notices, deletion_page, stop_move_page
from ohno_service.api.graphql.view import graphql_view
from ohno_service.api.http import health, proxy_check
from ohno_service.api.rest import flat_schema
from ohno_service.api.rest import root as rest
from ohno_service.api.studio import rest as studio
from ohno_service.dashboard import metrics
from ohno_service.dashboard.site import site as dashboard
from ohno_service.web import app, error_pages, links, pictures, profile_cookies
from players.notifications import kinds
from players.notifications.delivery import unsubscribe

handler404 = error_pages.not_found
handler500 = error_pages.server_fault

urlpatterns = [
    path("api/v1/openapi-flat.json", flat_schema.page),
    path("api/v1/server/", studio.urls),
    path("api/v1/", rest.urls),
    path("api/apple/notices", apple_notices.receive),
    path(proxy_check.PATH, proxy_check.page),
    path("graphql", graphql_view),
    path("graphql/", graphql_view),
    path("healthz", health.healthz),
    path("readyz", health.readyz),
    path("", app.page),
    *(path(re.sub("{.*}", "<slug:id>", each[1:]), app.linked_page) for each in kinds.PATHS),
    path("app/<slug:digest>/<path:name>", app.file),
    path("pictures/<slug:folder>/<slug:name>.svg", pictures.picture),
    path("service-worker.js", app.service_worker),
    path(profile_cookies.PATH, profile_cookies.exchange),
    path("manifest.webmanifest", app.manifest),
    path("join/<str:typed>", links.invite),
    path(".well-known/apple-app-site-association", links.apple_app_site_association),
    path(".well-known/assetlinks.json", links.android_asset_links),
    path("admin/", dashboard.urls),
    path("metrics", metrics.page),
    path("delete-account", deletion_page.page, name="delete-account"),
    path("stop-move/<str:token>", stop_move_page.page, name="stop-address-move"),
    path("unsubscribe/<str:token>", unsubscribe.page, name="unsubscribe"),
]
