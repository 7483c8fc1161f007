"""The `@Policy` decorator, with which a route or a resolver declares its price and any special handling."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    """A decorator that declares an operation's policy. It goes below the decorator of the route or the field."""

    price: int | None = None
    """The cost of a GraphQL root field. Every root field needs one, and `api.graphql.prices` gives the scale."""
    for_old_apps: bool = False
    """Whether an app below the oldest supported version may call it, as it must to export or delete an account."""
    keeps_own_key: bool = False
    """Whether its service stores the idempotency key, so that it needs no receipt."""
    is_a_read: bool = False
    """Whether this POST changes nothing, and uses POST only because its input is too long or secret for a URL."""
    plays_after_commit: bool = False
    """Whether moves are played after its commit. With an idempotency key, its game must then be read again."""

    def __call__(self, operation: F) -> F:
        vars(operation)["policy"] = self
        return operation


def of(operation: object) -> Policy:
    found: Policy = vars(operation).get("policy", Policy())
    return found
