"""GraphQL: signing in and out, my devices, and deleting my data. The export is a field of `Me`."""

from random import SystemRandom
from typing import Annotated

import strawberry

from ohno_service.api.graphql import types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, about
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.http import language
from ohno_service.flows import erase, sign_in
from players import names
from players.models import Platform, Provider
from players.names import NameSuggestions
from players.selectors import accounts
from players.selectors.accounts import AccountView, DeviceView
from players.services import devices, emails, families
from players.services.devices import SignedIn
from players.services.families import PairingCode
from players.sign_in import codes, providers
from players.sign_in.codes import CodeSent, SandboxCode
from players.sign_in.providers import SignInNonce

Email = Annotated[str, about("The address. Letter case and outer spaces do not matter.")]
Code = Annotated[str, about("The code that was mailed to it.")]


@strawberry.type
class Query:
    @strawberry.field(graphql_type=types.of(AccountView), description="How I sign in, and what I may do.")
    def account(self, info: Info) -> AccountView:
        return accounts.account(info.context.actor_even_if_suspended, now=info.context.now)

    @strawberry.field(
        graphql_type=types.connection_of(DeviceView), description="My devices and my children's, newest first."
    )
    def devices(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        actor = info.context.actor_even_if_suspended
        return types.page_of_rows(info, accounts.device_rows(actor, now=info.context.now), after, first)

    @strawberry.field(
        graphql_type=types.of(NameSuggestions),
        description="Made-up names to pick from, in the language of `Accept-Language`, or else in mine.",
    )
    def name_suggestions(self) -> NameSuggestions:
        return names.suggest(SystemRandom(), language.current())

    @strawberry.field(
        graphql_type=types.of(SandboxCode),
        description="In a sandbox: the newest code for an address at a reserved domain. Otherwise FORBIDDEN.",
    )
    def sandbox_email_code(self, info: Info, email: Email) -> SandboxCode:
        return codes.peek(email, now=info.context.now)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=types.of(CodeSent),
        description="Mail a one-time code. The answer never tells whether the address is known.",
    )
    def start_email_login(self, info: Info, email: Email) -> CodeSent:
        return sign_in.start_email(info.context.visitor, email, now=info.context.now, language=language.current())

    @strawberry.mutation(
        graphql_type=types.of(SignedIn),
        description="Sign in, or sign up. Sent with a guest's token, the guest's games come along.",
    )
    def confirm_email_login(self, info: Info, email: Email, code: Code) -> SignedIn:
        return sign_in.confirm_email(info.context.visitor, email, code, now=info.context.now)

    @strawberry.mutation(
        graphql_type=types.of(SignInNonce), description="The first step of signing in with Apple or Google."
    )
    def create_sign_in_nonce(self, info: Info) -> SignInNonce:
        return providers.new_nonce(address=info.context.address, now=info.context.now)

    @strawberry.mutation(
        graphql_type=types.of(SignedIn),
        description="Sign in with Apple or Google. Sent with a token, a new identity joins that account.",
    )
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
    def sign_out(self, info: Info) -> bool:
        devices.sign_out(info.context.actor_even_if_suspended)
        return True

    @strawberry.mutation(
        graphql_type=types.of(CodeSent), description="Mail a code to the address that I want to move to."
    )
    def start_email_change(self, info: Info, email: Email) -> CodeSent:
        return emails.start_change(info.context.actor, email, now=info.context.now, language=language.current())

    @strawberry.mutation(
        graphql_type=types.of(AccountView), description="Move to the new address. The old one is told."
    )
    def confirm_email_change(self, info: Info, email: Email, code: Code) -> AccountView:
        return emails.confirm_change(info.context.actor, email, code, now=info.context.now, language=language.current())

    @strawberry.mutation(description="Name this device, for the list of my family's devices. Always true.")
    def describe_device(
        self,
        info: Info,
        name: Annotated[str, about("Up to 40 characters, such as the model.")],
        platform: Annotated[Platform | None, about("Left out, it stays. `X-App-Platform` sets it too.")] = None,
        installation_id: Annotated[
            str | None, about("A random text that the app makes once. Send it with every profile on the device.")
        ] = None,
    ) -> bool:
        devices.describe(info.context.actor, name, platform, installation_id)
        return True

    @strawberry.mutation(
        graphql_type=types.of(PairingCode),
        description="Get a short code that signs me in on another device. A guest may too, and a child may not.",
    )
    def create_my_pairing_code(self, info: Info) -> PairingCode:
        return families.create_own_pairing_code(info.context.actor, now=info.context.now)

    @strawberry.mutation(description="Sign out a device of my family. Its streams and pushes stop. Always true.")
    def revoke_device(
        self,
        info: Info,
        device_id: Annotated[strawberry.ID, about("The device's id.")],
        whole: Annotated[bool | None, about("True also ends my and my children's other sign-ins on it.")] = None,
    ) -> bool:
        devices.revoke_one(info.context.actor_even_if_suspended, device_id, whole=bool(whole))
        return True

    @strawberry.mutation(
        description="Delete my account for good, with each child who has no other guardian. Always true."
    )
    def delete_me(self, info: Info) -> bool:
        erase.delete_me(info.context.actor_even_if_suspended, now=info.context.now)
        return True
