"""The bare view's models: one row to lock and update, and one to insert."""

from django.db import models


class Counter(models.Model):
    version = models.IntegerField()

    class Meta:
        app_label = "baseline"
        managed = False


class Entry(models.Model):
    counter_id = models.BigIntegerField()
    number = models.IntegerField()

    class Meta:
        app_label = "baseline"
        managed = False
