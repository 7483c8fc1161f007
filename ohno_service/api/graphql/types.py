"""The GraphQL types that add something to their dataclass: a Django model, or fields that load on demand."""

from typing import Annotated, Any

import strawberry
import strawberry_django

from games import models as game_models
from games.bots.hints import Hint
from games.bots.memory import KnownHand
from games.engine.replay import Record
from games.history import recaps, records
from games.history.recaps import Recap
from games.lobby.selectors import InvitationView
from games.play import advice
from games.play.advice import SuggestedPlan
from games.reactions.selectors import ReactionView
from games.selectors import log
from games.selectors.log import ActionView
from games.selectors.views import GameView
from ohno_service.api.graphql import mirror, rows
from ohno_service.api.graphql.context import Info
from ohno_service.api.http import exports
from ohno_service.base.errors import Refusal
from ohno_service.flows import export
from players.accounts.selectors import profiles
from players.accounts.selectors.profiles import PlayerView
from players.notifications import models as inbox_models
from players.notifications.inbox import NotificationView

PlanLength = Annotated[int | None, strawberry.argument(description="How many moves, from 1 to 20.")]
After = Annotated[int | None, strawberry.argument(description="Only actions numbered above this.")]


@strawberry.interface(description="What `node` can find.")
class Node:
    id: strawberry.ID = strawberry.field(description="Its id.")


@mirror.extend(PlayerView)
class Player(Node):
    """A player. It is not backed by the model, because the name that it shows depends on who is reading."""

    display_name: str


@mirror.extend(profiles.Me)
class Me:
    @strawberry.field(graphql_type=mirror.of(PlayerView), description="Me as a `Player`, so that a cache has one name.")
    @staticmethod
    def player(me: strawberry.Parent[profiles.Me]) -> PlayerView:
        return PlayerView(me.id, me.display_name, me.avatar)

    @strawberry.field(
        graphql_type=mirror.of(dict[str, Any]),
        description="All that is held on my account and my children. On a child of mine, on that child alone.",
    )
    @staticmethod
    def export(me: strawberry.Parent[profiles.Me], info: Info) -> Any:
        actor, now = info.context.actor_even_if_suspended, info.context.now
        player = export.subject(actor, None if me.id == actor.player_id else me.id, now=now)
        return exports.hold(export.pieces(player, now=now), info.context.exports)


def _in_words() -> Any:
    columns = ["kind", "picture", "change", "player__language", "child__avatar"]
    return strawberry_django.field(select_related=["player", "child"], only=columns)


@rows.type_of(NotificationView, inbox_models.Notification)
class Notification:
    created_at: strawberry.auto
    read: strawberry.auto
    url = strawberry_django.field(only=["kind", "player_id", "game_id", "invitation_id", "child_id", "group_id"])
    title = _in_words()
    body = _in_words()


@rows.type_of(ReactionView, game_models.Reaction)
class Reaction:
    pass


def _of_its_game(*columns: str) -> Any:
    return strawberry_django.field(select_related="game", only=[f"game__{column}" for column in columns])


@rows.type_of(InvitationView, game_models.Invitation)
class Invitation:
    is_rematch = _of_its_game("origin")
    seat_count = _of_its_game("seat_count")
    turn_seconds = _of_its_game("turn_seconds")
    expires_at = _of_its_game("expires_at", "status")


@mirror.extend(GameView)
class Game(Node):
    @strawberry.field(graphql_type=mirror.of(list[ActionView]), description="The game's actions, in order.")
    @staticmethod
    def actions(game: strawberry.Parent[GameView], info: Info, after: After = 0) -> list[ActionView]:
        if not info.context.loaders.is_listed(game):  # In a list, the same `after` applies to games of any length.
            log.require_reached(game, after or 0)
        return info.context.loaders.load(
            game, ("actions", after), lambda games: log.actions_of(games, {each.id: after or 0 for each in games})
        )

    @strawberry.field(graphql_type=mirror.of(Recap), description="What happened since I last looked.")
    @staticmethod
    def recap(game: strawberry.Parent[GameView], info: Info) -> Recap:
        return info.context.loaders.load(game, "recap", recaps.recaps_of)

    @strawberry.field(
        graphql_type=mirror.of(Record | None),
        description="Once a dealt game is over: the shuffle and the moves. Until then, null with GAME_NOT_OVER.",
    )
    @staticmethod
    def record(game: strawberry.Parent[GameView], info: Info) -> Record:
        found = info.context.loaders.load(game, "record", records.records_of)
        if isinstance(found, Refusal):
            raise found
        return found

    @strawberry.field(
        graphql_type=mirror.of(Hint | None),
        description="For the Caller: a good move, and why. Else null with an error.",
    )
    @staticmethod
    def hint(game: strawberry.Parent[GameView]) -> Hint:
        return advice.hint(game)

    @strawberry.field(
        graphql_type=mirror.of(SuggestedPlan | None),
        description="Moves for my next turns, from what my seat knows. Null with an error where hints are off.",
    )
    @staticmethod
    def suggested_plan(game: strawberry.Parent[GameView], length: PlanLength = 3) -> SuggestedPlan:
        return advice.suggested_plan(game, 3 if length is None else length)

    @strawberry.field(
        graphql_type=mirror.of(list[KnownHand] | None),
        description="The memory aid: what my seat can know for certain about each other hand.",
    )
    @staticmethod
    def known_hands(game: strawberry.Parent[GameView]) -> tuple[KnownHand, ...]:
        return advice.known_hands(game)
