"""The project's own Django app."""

from importlib import import_module

from django.apps import AppConfig

from ohno_service import telemetry


class ServiceConfig(AppConfig):
    name = "ohno_service"

    def ready(self) -> None:
        """Load the Celery app, so that `shared_task` uses our broker in every process."""
        import_module("ohno_service.celery")
        telemetry.start()
