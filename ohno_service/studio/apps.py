"""The Django app of the studio's keys, events and webhooks."""

from django.apps import AppConfig


class StudioConfig(AppConfig):
    name = "ohno_service.studio"
    label = "studio"
