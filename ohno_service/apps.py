"""The project's own Django app."""

from importlib import import_module

from django.apps import AppConfig

from ohno_service import telemetry


class ServiceConfig(AppConfig):
    name = "ohno_service"

    def ready(self) -> None:
        """Load the Celery app and the consumers of follow-ups, which every process needs."""
        import_module("ohno_service.celery")
        import_module("ohno_service.flows.consumers")
        telemetry.start()
