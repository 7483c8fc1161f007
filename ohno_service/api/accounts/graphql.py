"""The GraphQL fields for profiles, signing in, devices, and exporting or deleting an account."""

from datetime import datetime
from random import SystemRandom
from typing import Annotated

import strawberry

from ohno_service.api.graphql import mirror
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, about, given
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.http import language as http_language
from ohno_service.api.policies import Policy
from ohno_service.flows import erase, meta, settings, sign_in
from ohno_service.flows.address_moves import services as address_moves
from ohno_service.flows.address_moves.services import StoppedMoves
from ohno_service.flows.meta import Meta
from players.accounts.models import Avatar, Platform
from players.accounts.selectors import accounts, profiles
from players.accounts.selectors import devices as device_selectors
from players.accounts.selectors.accounts import AccountView
from players.accounts.selectors.devices import DeviceView
from players.accounts.selectors.profiles import Me, QuietHours
from players.accounts.services import devices, emails, guests
from players.accounts.services.devices import SignedIn
from players.accounts.services.profiles import Changes
from players.families import services as families
from players.families import sign_outs
from players.families.services import PairingCode
from players.names import generated
from players.names.generated import NameSuggestions
from players.sign_in import codes, providers
from players.sign_in.codes import CodeSent, SandboxCode
from players.sign_in.models import Provider
from players.sign_in.providers import SignInNonce

BirthYear = Annotated[int | None, about("Decides who goes first. Never shown to another player.")]
Name = Annotated[str | None, about("Up to 40 characters, in any script.")]
Picture = Annotated[Avatar | None, about("A preset picture.")]
Language = Annotated[str | None, about("A tag such as `en` or `pt-BR`.")]
Zone = Annotated[str | None, about("An IANA name such as `Europe/Paris`.")]
Forced = Annotated[bool | None, about("Whether to play my move when only one is legal.")]
Watchers = Annotated[bool | None, about("Whether those who know me may watch. For a child it is the consent WATCHERS.")]
Email = Annotated[str, about("The address. Letter case and outer spaces do not matter.")]
Code = Annotated[str, about("The code that was mailed to it.")]


@strawberry.input(description="The hours of each day in which my clocks stand still and no alert is sent.")
class QuietHoursInput:
    start: str = strawberry.field(description="Local time, as HH:MM.")
    end: str = strawberry.field(description="Local time, as HH:MM. At most 14 hours after the start.")


Quiet = Annotated[QuietHoursInput | None, about("Null, or an empty start and end, for none.")]


def changes(
    name: Name,
    avatar: Picture,
    year: BirthYear,
    language: Language,
    zone: Zone,
    quiet: Quiet,
    forced: Forced,
    watchers: Watchers,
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
class ProfileQuery:
    @strawberry.field(graphql_type=mirror.of(Meta), description="The server's time, version and limits.")
    @Policy(price=500, for_old_apps=True)
    def meta(self, info: Info) -> Meta:
        return meta.meta(now=info.context.now)

    @strawberry.field(graphql_type=mirror.of(Me), description="My profile and private settings.")
    @Policy(price=500, for_old_apps=True)  # Old apps need `me` to export an account.
    def me(self, info: Info) -> Me:
        return profiles.me(info.context.actor_even_if_suspended.player_id, now=info.context.now)


@strawberry.type
class ProfileMutation:
    @strawberry.mutation(
        graphql_type=mirror.of(SignedIn), description="Make a player, and get a token for this device."
    )
    @Policy(price=3000)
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
        graphql_type=mirror.of(Me),
        description="Change my settings. What is left out stays. Running clocks keep the time that they have left.",
    )
    @Policy(price=45_000)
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
        graphql_type=mirror.of(Me), description="Stop all my clocks, or move the end of the vacation that is under way."
    )
    @Policy(price=45_000)
    def start_vacation(self, info: Info, until: Annotated[datetime, about("When it ends.")]) -> Me:
        return settings.set_vacation(info.context.actor.player_id, until, now=info.context.now)

    @strawberry.mutation(
        graphql_type=mirror.of(Me), description="Start my clocks again. What is left goes back to my allowance."
    )
    @Policy(price=45_000)
    def end_vacation(self, info: Info) -> Me:
        return settings.set_vacation(info.context.actor.player_id, None, now=info.context.now)


@strawberry.type
class AccountQuery:
    @strawberry.field(graphql_type=mirror.of(AccountView), description="How I sign in, and what I may do.")
    @Policy(price=500)
    def account(self, info: Info) -> AccountView:
        return accounts.account(info.context.actor_even_if_suspended, now=info.context.now)

    @strawberry.field(
        graphql_type=mirror.connection_of(DeviceView), description="My devices and my children's, newest first."
    )
    @Policy(price=3000)
    def devices(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        actor = info.context.actor_even_if_suspended
        return mirror.connection(device_selectors.page(actor, after, first, now=info.context.now))

    @strawberry.field(
        graphql_type=mirror.of(NameSuggestions),
        description="Made-up names to pick from, in the language of `Accept-Language`, or else in mine.",
    )
    @Policy(price=500)
    def name_suggestions(self) -> NameSuggestions:
        return generated.suggest(SystemRandom(), http_language.current())

    @strawberry.field(
        graphql_type=mirror.of(SandboxCode),
        description="In a sandbox: the newest code for an address at a reserved domain. Otherwise FORBIDDEN.",
    )
    @Policy(price=500)
    def sandbox_email_code(self, info: Info, email: Email) -> SandboxCode:
        return codes.peek(email, now=info.context.now)


@strawberry.type
class AccountMutation:
    @strawberry.mutation(
        graphql_type=mirror.of(CodeSent),
        description="Mail a one-time code. The answer never tells whether the address is known.",
    )
    @Policy(price=3000)
    def start_email_login(self, info: Info, email: Email) -> CodeSent:
        return sign_in.start_email(info.context.visitor, email, now=info.context.now, language=http_language.current())

    @strawberry.mutation(
        graphql_type=mirror.of(SignedIn),
        description="Sign in, or sign up. Sent with a guest's token, the guest's games come along.",
    )
    @Policy(price=45_000)
    def confirm_email_login(self, info: Info, email: Email, code: Code) -> SignedIn:
        return sign_in.confirm_email(info.context.visitor, email, code, now=info.context.now)

    @strawberry.mutation(
        graphql_type=mirror.of(SignInNonce), description="The first step of signing in with Apple or Google."
    )
    @Policy(price=3000)
    def create_sign_in_nonce(self, info: Info) -> SignInNonce:
        return providers.new_nonce(address=info.context.address, now=info.context.now)

    @strawberry.mutation(
        graphql_type=mirror.of(SignedIn),
        description="Sign in with Apple or Google. Sent with a token, a new identity joins that account.",
    )
    @Policy(price=45_000)
    def sign_in_with_provider(
        self,
        info: Info,
        provider: Annotated[Provider, about("The provider.")],
        id_token: Annotated[str, about("Its identity token.")],
        nonce: Annotated[str, about("The nonce as we gave it out.")],
        authorization_code: Annotated[str | None, about("Needed for APPLE, so that a deletion can revoke it.")] = None,
        redirect_uri: Annotated[str | None, about("For APPLE, if the authorization had one.")] = None,
    ) -> SignedIn:
        context = info.context
        return sign_in.with_provider(
            context.visitor, provider, id_token, nonce, authorization_code, redirect_uri, now=context.now
        )

    @strawberry.mutation(description="Revoke this token. A guest has no way back in. Always true.")
    @Policy(price=3000)
    def sign_out(self, info: Info) -> bool:
        devices.sign_out(info.context.actor_even_if_suspended)
        return True

    @strawberry.mutation(
        graphql_type=mirror.of(CodeSent), description="Mail a code to the address that I want to move to."
    )
    @Policy(price=3000)
    def start_email_change(self, info: Info, email: Email) -> CodeSent:
        return emails.start_change(info.context.actor, email, now=info.context.now, language=http_language.current())

    @strawberry.mutation(
        graphql_type=mirror.of(AccountView), description="Move to the new address. The old one is told."
    )
    @Policy(price=3000)
    def confirm_email_change(self, info: Info, email: Email, code: Code) -> AccountView:
        return emails.confirm_change(
            info.context.actor, email, code, now=info.context.now, language=http_language.current()
        )

    @strawberry.mutation(
        graphql_type=mirror.of(StoppedMoves),
        description="Stop the moves that my account lists in `addressMoves`. A child may too.",
    )
    @Policy(price=3000, for_old_apps=True)
    def stop_address_moves(self, info: Info) -> StoppedMoves:
        return address_moves.stop_mine(info.context.actor_even_if_suspended, now=info.context.now)

    @strawberry.mutation(description="Name this device, for the list of my family's devices. Always true.")
    @Policy(price=3000)
    def describe_device(
        self,
        info: Info,
        name: Annotated[str, about("Up to 40 characters, such as the model.")],
        platform: Annotated[Platform | None, about("Left out, it stays. `X-App-Platform` sets it too.")] = None,
        installation_id: Annotated[
            str | None, about("A random text that the app makes once. Send it with every profile on the device.")
        ] = None,
        language: Annotated[
            str | None, about("The device's language. It becomes the player's, if nobody has chosen one for them.")
        ] = None,
        time_zone: Annotated[
            str | None,
            about("The device's IANA zone. It becomes the player's, if nobody has chosen one for them."),
        ] = None,
    ) -> bool:
        locale = {"language": language, "time_zone": time_zone}
        settings.describe_device(info.context.actor, name, platform, installation_id, **locale, now=info.context.now)
        return True

    @strawberry.mutation(
        graphql_type=mirror.of(PairingCode),
        description="Get a short code that signs me in on another device. A guest may too, and a child may not.",
    )
    @Policy(price=3000)
    def create_my_pairing_code(self, info: Info) -> PairingCode:
        return families.create_own_pairing_code(info.context.actor, now=info.context.now)

    @strawberry.mutation(description="Sign out a device of my family. Its streams and pushes stop. Always true.")
    @Policy(price=3000)
    def revoke_device(
        self,
        info: Info,
        device_id: Annotated[strawberry.ID, about("The device's id.")],
        whole: Annotated[bool | None, about("True also ends my and my children's other sign-ins on it.")] = None,
    ) -> bool:
        sign_outs.revoke(info.context.actor_even_if_suspended, device_id, whole=bool(whole), now=info.context.now)
        return True

    @strawberry.mutation(
        description="Delete my account for good, with each child who has no other guardian. Always true."
    )
    @Policy(price=45_000, for_old_apps=True)
    def delete_me(self, info: Info) -> bool:
        erase.delete_me(info.context.actor_even_if_suspended, now=info.context.now)
        return True
