"""The few rows that describe the service as a whole."""

from django.db import models


class Heartbeat(models.Model):
    """When a background job last ran."""

    name = models.CharField(primary_key=True, max_length=40)
    at = models.DateTimeField()


class ServiceState(models.Model):
    """One row, with id 1."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    maintenance_notice = models.CharField(max_length=500, blank=True)
    min_app_version = models.CharField(max_length=40, blank=True)
    secret_key_digest = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_service_state")]
