"""List filters with fixed choices, so that no text from a URL reaches a query."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.contrib.admin import SimpleListFilter
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from ohno_service.base import ids
from ohno_service.base.errors import NotFound
from ohno_service.dashboard import words

Condition = Q | Callable[[datetime], Q]


def choice(name: str, conditions: dict[str, Condition]) -> type[SimpleListFilter]:
    class Choice(SimpleListFilter):
        title = parameter_name = name
        template = "dashboard/filter.html"

        def value(self) -> str | None:
            """Return the chosen value in lower case, so that the filter's box and the listed rows agree on it."""
            typed = super().value()
            return typed and typed.strip().lower()

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(value, words.plain(value)) for value in conditions]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if (value := self.value()) is None:
                return queryset
            if (condition := conditions.get(value)) is None:
                raise IncorrectLookupParameters
            return queryset.filter(condition if isinstance(condition, Q) else condition(timezone.now()))

    return Choice


def by_id(name: str, lookup: str) -> type[SimpleListFilter]:
    """Return a filter on an id, for links from other pages. It is shown only while it is in use."""

    class ById(SimpleListFilter):
        title = parameter_name = name
        template = "dashboard/filter.html"

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(value, value[:8])] if (value := self.value()) else []

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            try:
                return queryset.filter(**{lookup: ids.parse(self.value() or "", name)})
            except NotFound:
                return queryset.none()

    return ById
