"""The per-request context that every GraphQL resolver receives."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Any

import graphql
import strawberry

from ohno_service.api.graphql.loaders import Loaders
from ohno_service.api.http import auth
from ohno_service.base.errors import Unauthenticated
from ohno_service.flows.sign_in import Visitor
from players.accounts.selectors.actors import Actor


@dataclass
class Context:
    """The state of one operation, or of one message of a subscription.

    A new one is made each time, so that no loaded data is reused in a later answer.
    """

    caller: Actor | Unauthenticated
    address: str
    now: datetime
    authorization: str = field(default="", repr=False)
    loaders: Loaders = field(default_factory=Loaders)
    document: graphql.DocumentNode | None = None
    executor: type[graphql.Executor[Any]] | None = None
    app: tuple[str, str] = ("", "")
    retry_key: str | None = field(default=None, repr=False)
    keys_used: list[str] = field(default_factory=list)
    exports: dict[str, IO[bytes]] = field(default_factory=dict)
    """The temporary file of each export, by the placeholder that stands for it in the result."""

    @property
    def actor(self) -> Actor:
        return auth.in_good_standing(self.actor_even_if_suspended)

    @property
    def actor_even_if_suspended(self) -> Actor:
        if isinstance(self.caller, Unauthenticated):
            raise Unauthenticated(self.caller.detail, reason=self.caller.reason)
        return self.caller

    @property
    def visitor(self) -> Visitor:
        return auth.visitor(self.authorization, self.address, now=self.now)


Info = strawberry.Info[Context, Any]


def build(authorization: str, address: str, app_version: str = "", platform: str = "", *, now: datetime) -> Context:
    """Identify the caller and return a new context. A bad token is refused only by the fields that need one."""
    caller: Actor | Unauthenticated
    try:
        caller = auth.identify(authorization, address, app_version, platform, now=now)
    except Unauthenticated as refusal:
        caller = refusal
    return Context(caller, address, now, authorization, app=(app_version, platform))
