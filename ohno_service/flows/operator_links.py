"""The links to the operator's privacy, terms and support pages, which app stores require."""

from dataclasses import dataclass

from ohno_service.base.models import ServiceState


@dataclass(frozen=True, slots=True)
class Links:
    """The addresses of the operator's pages. Each is null until it is set."""

    privacy: str | None = None
    """The privacy policy."""
    terms: str | None = None
    """The terms of use."""
    support: str | None = None
    """Where to get help."""

    @classmethod
    def of(cls, state: ServiceState) -> "Links":
        return cls(*(state.links.get(name) or None for name in ("privacy", "terms", "support")))
