"""Field extensions that refuse old apps, charge a query's price, and make a mutation idempotent."""

from functools import partial
from typing import Any, get_type_hints

from strawberry.annotation import StrawberryAnnotation
from strawberry.extensions import FieldExtension
from strawberry.types.arguments import StrawberryArgument
from strawberry.types.field import StrawberryField

from ohno_service.api import policies
from ohno_service.api.graphql import prices
from ohno_service.api.graphql.context import Info
from ohno_service.api.http import idempotency
from ohno_service.api.policies import Policy
from ohno_service.base import budget, ids, paging
from ohno_service.flows import old_apps


def policy_of(field: StrawberryField) -> Policy:
    assert field.base_resolver
    return policies.of(field.base_resolver.wrapped_func)


def price_of(field: StrawberryField) -> int:
    price = policy_of(field).price
    assert price, f"Give {field.python_name} a price, with @Policy(price=...)."
    return price


class RefuseOldApps(FieldExtension):
    def resolve(self, next_: Any, source: Any, info: Info, **arguments: Any) -> Any:
        old_apps.check(*info.context.app, now=info.context.now)
        return next_(source, info, **arguments)


class Priced(FieldExtension):
    def apply(self, field: StrawberryField) -> None:
        self._price = price_of(field)

    def resolve(self, next_: Any, source: Any, info: Info, **arguments: Any) -> Any:
        rows = min(arguments["first"] or paging.DEFAULT_LIMIT, paging.MAX_LIMIT) if "first" in arguments else 0
        budget.spend(self._price + prices.ROW * max(rows, 0))
        return next_(source, info, **arguments)


class Idempotent(FieldExtension):
    """Makes a mutation safe to send twice. The key is the argument `idempotencyKey`, or else the request's header."""

    def apply(self, field: StrawberryField) -> None:
        assert field.base_resolver
        self._name, self._shape = field.python_name, get_type_hints(field.base_resolver.wrapped_func)["return"]
        self._policy = policy_of(field)
        if all(argument.python_name != "idempotency_key" for argument in field.arguments):
            about = "Makes the request safe to send again. Use a random text of 32 to 128 characters."
            key = StrawberryArgument("idempotency_key", None, StrawberryAnnotation(str | None), description=about)
            field.arguments = [*field.arguments, key]

    def resolve(self, next_: Any, source: Any, info: Info, idempotency_key: str | None = None, **arguments: Any) -> Any:
        key, context = _from_header(info) if idempotency_key is None else idempotency_key, info.context
        work = partial(next_, source, info, **arguments)
        if self._policy.keeps_own_key:
            return work(idempotency_key=key)
        if not key:
            return work()
        write = idempotency.Write(key, context.authorization, repr((self._name, sorted(arguments.items()))))
        return idempotency.once(write, self._shape, work, read_again=self._policy.plays_after_commit, now=context.now)


def _from_header(info: Info) -> str | None:
    """Return this mutation's idempotency key from the request's header, or None if there is no header.

    The first mutation of a request uses the key as it is. Each later one uses a key derived from it.
    """
    key, used = info.context.retry_key, info.context.keys_used
    used.append(str(info.path.key))
    if key is None or len(used) == 1:
        return key
    return ids.digest(f"{key}:{len(used)}")[: max(len(key), idempotency.SECRET_KEY_LENGTH - 1)]
