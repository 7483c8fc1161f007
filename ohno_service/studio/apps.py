"""The Django app."""

from django.apps import AppConfig


class StudioConfig(AppConfig):
    name = "ohno_service.studio"
    label = "studio"
