"""Every route."""

from django.contrib import admin
from django.urls import path

from players.notifications import unsubscribe

urlpatterns = [
    path("admin/", admin.site.urls),
    path("unsubscribe/<str:token>", unsubscribe.page, name="unsubscribe"),
]
