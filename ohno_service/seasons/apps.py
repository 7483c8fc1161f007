"""The Django app of seasons and stickers."""

from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "ohno_service.seasons"
    label = "seasons"
