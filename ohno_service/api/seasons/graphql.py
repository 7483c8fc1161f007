"""The GraphQL fields for seasons and stickers."""

from typing import Annotated

import strawberry

from games.watching.selectors import WatchedGame
from ohno_service.api.graphql import mirror
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, PlayerId, about, given
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.groups.graphql import GroupId
from ohno_service.api.lobby.graphql import RulesInput, house_rules
from ohno_service.api.policies import Policy
from ohno_service.seasons import selectors as season_selectors
from ohno_service.seasons import services as seasons
from ohno_service.seasons import stickers
from ohno_service.seasons.models import SeasonPairing
from ohno_service.seasons.selectors import SeasonView
from ohno_service.seasons.stickers import StickerView

SEASON = mirror.of(SeasonView)

SeasonId = Annotated[strawberry.ID, about("The season's id.")]


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=mirror.connection_of(SeasonView),
        description="A group's seasons, newest first. A page holds 10 at most.",
    )
    @Policy(price=3000)
    def group_seasons(
        self, info: Info, group_id: GroupId, first: First = None, after: AfterCursor = None
    ) -> Connection:
        return mirror.connection(season_selectors.page(info.context.actor, group_id, after, first))

    @strawberry.field(graphql_type=SEASON, description="A season, with its standings.")
    @Policy(price=3000)
    def season(self, info: Info, season_id: SeasonId) -> SeasonView:
        return season_selectors.season(info.context.actor, season_id)

    @strawberry.field(
        graphql_type=mirror.connection_of(WatchedGame),
        description="Those of a round's games that I may watch or sit in, by table.",
    )
    @Policy(price=3000)
    def season_tables(
        self,
        info: Info,
        season_id: SeasonId,
        round: Annotated[int | None, about("The round, from 1. The default is the present one.")] = None,
        first: First = None,
        after: AfterCursor = None,
    ) -> Connection:
        return mirror.connection(
            season_selectors.tables(info.context.actor, season_id, round, after, first, now=info.context.now)
        )

    @strawberry.field(graphql_type=mirror.of(list[StickerView]), description="My album: every sticker, earned or not.")
    @Policy(price=500)
    def stickers(self, info: Info) -> tuple[StickerView, ...]:
        return stickers.album(info.context.actor.player_id)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=SEASON,
        description="As an organiser, start a season and deal its first round. A group runs one at a time.",
    )
    @Policy(price=45_000)
    def start_season(
        self,
        info: Info,
        group_id: GroupId,
        rounds: Annotated[int, about("1 to 50.")],
        table_size: Annotated[int | None, about("2 to 5. The default is 2.")] = None,
        pairing: Annotated[SeasonPairing | None, about("The default is ROUND_ROBIN.")] = None,
        player_ids: Annotated[
            list[strawberry.ID] | None, about("The members who play. The default is every member, the organisers too.")
        ] = None,
        turn_seconds: Annotated[
            int | None, about("The time for each move. 0 or null for no clock. Left out: one day.")
        ] = strawberry.UNSET,
        round_seconds: Annotated[
            int | None, about("The time for each round, up to 90 days, after which bots play out what is left.")
        ] = None,
        rules: Annotated[RulesInput | None, about("The house rules of its games.")] = strawberry.UNSET,
    ) -> SeasonView:
        clock = given(turn_seconds, "turnSeconds", nullable=True)
        terms = seasons.Terms(rounds, table_size, pairing, player_ids, clock, round_seconds, house_rules(rules))
        return seasons.start(info.context.actor, group_id, terms, now=info.context.now)

    @strawberry.mutation(
        graphql_type=SEASON,
        description="As an organiser, end a round now. Bots then play out what is left, and the results count.",
    )
    @Policy(price=45_000)
    def end_round(
        self,
        info: Info,
        season_id: SeasonId,
        round: Annotated[int, about("Its number, so that a second click does not end the next one.")],
    ) -> SeasonView:
        return seasons.end_round(info.context.actor, season_id, round, now=info.context.now)

    @strawberry.mutation(
        graphql_type=SEASON, description="As an organiser, call a season off. Its running games are cancelled."
    )
    @Policy(price=45_000)
    def cancel_season(self, info: Info, season_id: SeasonId) -> SeasonView:
        return seasons.cancel(info.context.actor, season_id, now=info.context.now)

    @strawberry.mutation(
        graphql_type=SEASON, description="As an organiser, put a member in a season, from the next round on."
    )
    @Policy(price=12_000)
    def add_season_player(self, info: Info, season_id: SeasonId, player_id: PlayerId) -> SeasonView:
        return seasons.set_playing(info.context.actor, season_id, player_id, True, now=info.context.now)

    @strawberry.mutation(
        graphql_type=SEASON,
        description="Take myself, my child, or as an organiser anyone out of a season, from the next round on.",
    )
    @Policy(price=12_000)
    def remove_season_player(self, info: Info, season_id: SeasonId, player_id: PlayerId) -> SeasonView:
        return seasons.set_playing(info.context.actor, season_id, player_id, False, now=info.context.now)
