"""How an operation differs from the usual one. A route or a resolver declares that with `@Policy(...)`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    """A decorator that declares an operation's policy. It goes below the decorator of the route or the field."""

    price: int | None = None
    """What a GraphQL root field costs. Each one must have a price, and `graphql.prices` gives the scale."""
    for_old_apps: bool = False
    """Whether an app that is too old may still call it, as it must to export or delete an account."""
    keeps_own_key: bool = False
    """Whether its service stores the idempotency key, so that it needs no receipt."""
    is_a_read: bool = False
    """Whether a POST changes nothing, and is one only because its input is too long or too secret for a URL."""
    plays_after_commit: bool = False
    """Whether moves are played after its commit, so that the game in a keyed answer must be read again."""

    def __call__(self, operation: F) -> F:
        vars(operation)["policy"] = self
        return operation


def of(operation: object) -> Policy:
    found: Policy = vars(operation).get("policy", Policy())
    return found
