"""The Django app of seasons and stickers."""

from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "ohno_service.seasons"
    label = "seasons"

    def ready(self) -> None:
        from games.play import outages
        from ohno_service.seasons import rounds

        outages.time_lost.connect(rounds.extend_all)
