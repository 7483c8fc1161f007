"""GraphQL: the server, guests, and my own settings."""

from datetime import datetime
from typing import Annotated

import strawberry

from ohno_service.api.graphql import types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import about, given
from ohno_service.api.http import language as http_language
from ohno_service.flows import meta, settings
from ohno_service.flows.meta import Meta
from players.models import Avatar
from players.selectors import profiles
from players.selectors.profiles import Me, QuietHours
from players.services import guests
from players.services.devices import SignedIn
from players.services.profiles import Changes

BirthYear = Annotated[int | None, about("Decides who goes first. Never shown to another player.")]


@strawberry.input(description="The hours of each day in which my clocks stand still and no alert is sent.")
class QuietHoursInput:
    start: str = strawberry.field(description="Local time, as HH:MM.")
    end: str = strawberry.field(description="Local time, as HH:MM. At most 14 hours after the start.")


Name = Annotated[str | None, about("Up to 40 characters, in any script.")]
Picture = Annotated[Avatar | None, about("A preset picture.")]
Language = Annotated[str | None, about("A tag such as `en` or `pt-BR`.")]
Zone = Annotated[str | None, about("An IANA name such as `Europe/Paris`.")]
Quiet = Annotated[QuietHoursInput | None, about("Null, or an empty start and end, for none.")]
Forced = Annotated[bool | None, about("Whether to play my move when only one is legal.")]
Watchers = Annotated[bool | None, about("Whether those who know me may watch. For a child it is the consent WATCHERS.")]


def changes(
    name: Name,
    avatar: Picture,
    year: BirthYear,
    language: Language,
    zone: Zone,
    quiet: Quiet,
    forced: Forced,
    watchers: Watchers = strawberry.UNSET,
) -> Changes:
    return Changes(
        display_name=given(name, "displayName"),
        avatar=given(avatar, "avatar"),
        birth_year=given(year, "birthYear", nullable=True),
        language=given(language, "language"),
        time_zone=given(zone, "timeZone"),
        quiet_hours=given(QuietHours(quiet.start, quiet.end) if quiet else quiet, "quietHours", nullable=True),
        play_forced_moves=given(forced, "playForcedMoves"),
        friends_may_watch=given(watchers, "friendsMayWatch"),
    )


@strawberry.type
class Query:
    @strawberry.field(graphql_type=types.of(Meta), description="The server's time, version and limits.")
    def meta(self, info: Info) -> Meta:
        return meta.meta(now=info.context.now)

    @strawberry.field(graphql_type=types.of(Me), description="My profile and private settings.")
    def me(self, info: Info) -> Me:
        return profiles.me(info.context.actor_even_if_suspended.player_id, now=info.context.now)


@strawberry.type
class Mutation:
    @strawberry.mutation(graphql_type=types.of(SignedIn), description="Make a player, and get a token for this device.")
    def create_guest(
        self,
        info: Info,
        display_name: Annotated[str, about("Up to 40 characters, in any script.")],
        birth_year: BirthYear = None,
        time_zone: Annotated[str | None, about("An IANA name such as `Europe/Paris`. Left out, UTC.")] = None,
        language: Annotated[
            str | None, about("A tag such as `en` or `pt-BR`. Left out, it is taken from `Accept-Language`.")
        ] = None,
    ) -> SignedIn:
        return guests.create_guest(
            display_name,
            birth_year,
            address=info.context.address,
            now=info.context.now,
            language=http_language.of_new_player(language),
            time_zone=time_zone,
        )

    @strawberry.mutation(
        graphql_type=types.of(Me),
        description="Change my settings. What is left out stays. Running clocks keep the time that they have left.",
    )
    def update_me(
        self,
        info: Info,
        display_name: Name = strawberry.UNSET,
        avatar: Picture = strawberry.UNSET,
        birth_year: BirthYear = strawberry.UNSET,
        language: Language = strawberry.UNSET,
        time_zone: Zone = strawberry.UNSET,
        quiet_hours: Quiet = strawberry.UNSET,
        play_forced_moves: Forced = strawberry.UNSET,
        friends_may_watch: Watchers = strawberry.UNSET,
    ) -> Me:
        wanted = changes(
            display_name, avatar, birth_year, language, time_zone, quiet_hours, play_forced_moves, friends_may_watch
        )
        return settings.update_me(info.context.actor, wanted, now=info.context.now)

    @strawberry.mutation(
        graphql_type=types.of(Me), description="Stop all my clocks, or move the end of the vacation that is under way."
    )
    def start_vacation(self, info: Info, until: Annotated[datetime, about("When it ends.")]) -> Me:
        return settings.set_vacation(info.context.actor.player_id, until, now=info.context.now)

    @strawberry.mutation(
        graphql_type=types.of(Me), description="Start my clocks again. What is left goes back to my allowance."
    )
    def end_vacation(self, info: Info) -> Me:
        return settings.set_vacation(info.context.actor.player_id, None, now=info.context.now)
