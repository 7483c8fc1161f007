"""The REST routes for profiles, signing in, devices, and exporting or deleting an account."""

from contextlib import suppress
from random import SystemRandom
from typing import Annotated, Any

from django.http import StreamingHttpResponse
from ninja.params.functions import Path, Query
from pydantic import AwareDatetime

from ohno_service.api.http import auth, exports, language
from ohno_service.api.policies import Policy
from ohno_service.api.rest.inputs import CURSOR, LIMIT, AnyCase, Body, Bool, Int
from ohno_service.api.rest.routing import EVEN_IF_SUSPENDED, OPTIONAL, Items, Request, Router, items, visitor
from ohno_service.base import network
from ohno_service.base.errors import Unauthenticated
from ohno_service.flows import erase, export, meta, settings, sign_in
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

profile_router = Router(tags=["Profile"])
account_router = Router(tags=["Accounts"])

DEVICE_ID: Any = Path(..., description="The device's id.")
WHOLE: Any = Query(None, description="True also ends my and my children's other sign-ins on the same device.")
TEST_EMAIL: Any = Query(..., description="An address at a reserved domain, such as example.com.")


class NewGuest(Body):
    """A player with no account."""

    display_name: str
    """Up to 40 characters, in any script."""
    birth_year: Int | None = None
    """Decides who goes first. Never shown to another player."""
    time_zone: str | None = None
    """An IANA name such as `Europe/Paris`. Left out, UTC."""
    language: str | None = None
    """A tag such as `en` or `pt-BR`. Left out, it is taken from `Accept-Language`."""


class QuietHoursInput(Body):
    """The hours of each day in which my clocks stand still and no alert is sent."""

    start: str
    """Local time, as HH:MM."""
    end: str
    """Local time, as HH:MM. At most 14 hours after the start."""


class ProfileChanges(Body):
    """What is left out stays as it is."""

    display_name: str | None = None
    """Up to 40 characters, in any script."""
    avatar: Annotated[Avatar, AnyCase] | None = None
    """A preset picture."""
    birth_year: Int | None = None
    """0 or null forgets it."""
    language: str | None = None
    """A tag such as `en` or `pt-BR`."""
    time_zone: str | None = None
    """An IANA name such as `Europe/Paris`."""
    quiet_hours: QuietHoursInput | None = None
    """Null, or an empty start and end, for none."""
    play_forced_moves: Bool | None = None
    """Whether the service plays my move when only one is legal."""
    friends_may_watch: Bool | None = None
    """Whether those who know me may watch my games. For a child it is the consent WATCHERS."""

    def to_changes(self) -> Changes:
        hours = self.quiet_hours
        return Changes(
            display_name=self.given("display_name"),
            avatar=self.given("avatar"),
            birth_year=self.given("birth_year", nullable=True),
            language=self.given("language"),
            time_zone=self.given("time_zone"),
            quiet_hours=QuietHours(hours.start, hours.end) if hours else self.given("quiet_hours", nullable=True),
            play_forced_moves=self.given("play_forced_moves"),
            friends_may_watch=self.given("friends_may_watch"),
        )


class Vacation(Body):
    """A vacation that starts now."""

    until: AwareDatetime
    """When it ends."""


@profile_router.get("/meta", auth=None)
@Policy(for_old_apps=True)
def get_meta(request: Request) -> Meta:
    """The server's time, version and limits."""
    return meta.meta(now=request.now)


@profile_router.post("/guests", auth=None)
def create_guest(request: Request, body: NewGuest) -> SignedIn:
    """Make a player, and get a token for this device."""
    return guests.create_guest(
        body.display_name,
        body.birth_year,
        address=network.address_of(request),
        now=request.now,
        language=language.of_new_player(body.language),
        time_zone=body.time_zone,
    )


@profile_router.get("/me", auth=EVEN_IF_SUSPENDED)
def get_me(request: Request) -> Me:
    """My profile and private settings."""
    return profiles.me(request.auth.player_id, now=request.now)


@profile_router.patch("/me")
def update_me(request: Request, body: ProfileChanges) -> Me:
    """Change my settings. Running clocks keep the time that they have left."""
    return settings.update_me(request.auth, body.to_changes(), now=request.now)


@profile_router.put("/me/vacation")
def start_vacation(request: Request, body: Vacation) -> Me:
    """Stop all my clocks, or move the end of the vacation that is under way."""
    return settings.set_vacation(request.auth.player_id, body.until, now=request.now)


@profile_router.delete("/me/vacation")
def end_vacation(request: Request) -> Me:
    """Start my clocks again. What is left of the vacation goes back to my allowance."""
    return settings.set_vacation(request.auth.player_id, None, now=request.now)


class EmailInput(Body):
    """An address to mail a code to."""

    email: str
    """Letter case and outer spaces do not matter."""


class CodeInput(EmailInput):
    """An address, and the code that was mailed to it."""

    code: str
    """The code."""


class IdentityInput(Body):
    """What the provider's own sign-in gave the app."""

    provider: Annotated[Provider, AnyCase]
    """The provider."""
    id_token: str
    """Its identity token."""
    nonce: str
    """The nonce as we gave it out."""
    authorization_code: str | None = None
    """Needed for APPLE, so that a deletion can revoke the grant."""
    redirect_uri: str | None = None
    """For APPLE, if the authorization had one, as it does with a service id."""


class DeviceDescription(Body):
    """What tells this device from the others."""

    name: str
    """Up to 40 characters, such as the model."""
    platform: Annotated[Platform, AnyCase] | None = None
    """Left out, it stays. The header `X-App-Platform` sets it too."""
    installation_id: str | None = None
    """A random text that the app makes once. Send it with every profile, so that the device is listed as one."""
    language: str | None = None
    """The device's language. It becomes the player's, if nobody has chosen one for them."""
    time_zone: str | None = None
    """The device's IANA time zone. It becomes the player's, if nobody has chosen one for them."""


@account_router.post("/auth/email/start", auth=None, openapi_extra=OPTIONAL)
def start_email_login(request: Request, body: EmailInput) -> CodeSent:
    """Mail a one-time code. The answer never tells whether the address is known."""
    return sign_in.start_email(visitor(request), body.email, now=request.now, language=language.current())


@account_router.post("/auth/email/confirm", auth=None, openapi_extra=OPTIONAL)
def confirm_email_login(request: Request, body: CodeInput) -> SignedIn:
    """Sign in, or sign up. Sent with a guest's token, the guest's games come along."""
    return sign_in.confirm_email(visitor(request), body.email, body.code, now=request.now)


@account_router.post("/auth/nonce", auth=None)
def create_sign_in_nonce(request: Request) -> SignInNonce:
    """The first step of signing in with Apple or Google."""
    return providers.new_nonce(address=network.address_of(request), now=request.now)


@account_router.post("/auth/provider", auth=None, openapi_extra=OPTIONAL)
def sign_in_with_provider(request: Request, body: IdentityInput) -> SignedIn:
    """Sign in with Apple or Google. Sent with a token, a new identity joins that account."""
    return sign_in.with_provider(
        visitor(request),
        body.provider,
        body.id_token,
        body.nonce,
        body.authorization_code,
        body.redirect_uri,
        now=request.now,
    )


@account_router.post("/auth/sign-out", auth=EVEN_IF_SUSPENDED)
def sign_out(request: Request) -> None:
    """Revoke this token. A guest has no way back in."""
    devices.sign_out(request.auth)


@account_router.get("/me/account", auth=EVEN_IF_SUSPENDED)
def get_account(request: Request) -> AccountView:
    """How I sign in, and what I may do."""
    return accounts.account(request.auth, now=request.now)


@account_router.post("/me/email/start")
def start_email_change(request: Request, body: EmailInput) -> CodeSent:
    """Mail a code to the address that I want to move to."""
    return emails.start_change(request.auth, body.email, now=request.now, language=language.current())


@account_router.post("/me/email/confirm")
def confirm_email_change(request: Request, body: CodeInput) -> AccountView:
    """Move to the new address. The old one is told."""
    return emails.confirm_change(request.auth, body.email, body.code, now=request.now, language=language.current())


@account_router.post("/me/address-moves/stop", auth=EVEN_IF_SUSPENDED)
@Policy(for_old_apps=True)
def stop_address_moves(request: Request) -> StoppedMoves:
    """Stop the moves that my account lists in `address_moves`. A child may too."""
    return address_moves.stop_mine(request.auth, now=request.now)


@account_router.get("/me/devices", auth=EVEN_IF_SUSPENDED)
def list_devices(request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT) -> Items[DeviceView]:
    """My devices and my children's, newest first."""
    return items(device_selectors.page(request.auth, cursor, limit, now=request.now))


@account_router.put("/me/device")
def describe_device(request: Request, body: DeviceDescription) -> None:
    """Name this device, for the list of my family's devices."""
    locale = {"language": body.language, "time_zone": body.time_zone}
    settings.describe_device(request.auth, body.name, body.platform, body.installation_id, **locale, now=request.now)


@account_router.post("/me/pairing-code")
def create_my_pairing_code(request: Request) -> PairingCode:
    """Get a short code that signs me in on another device. A guest may too, and a child may not."""
    return families.create_own_pairing_code(request.auth, now=request.now)


@account_router.delete("/me/devices/{device_id}", auth=EVEN_IF_SUSPENDED)
def revoke_device(request: Request, device_id: str = DEVICE_ID, whole: bool | None = WHOLE) -> None:
    """Sign one of them out. Its streams end and its pushes stop."""
    sign_outs.revoke(request.auth, device_id, whole=bool(whole), now=request.now)


@account_router.get("/me/export", auth=EVEN_IF_SUSPENDED, response={200: dict[str, Any]})
@Policy(for_old_apps=True)
def get_export(request: Request) -> StreamingHttpResponse:
    """All that is held on my account and my children."""
    return exports.response(export.pieces(export.subject(request.auth, now=request.now), now=request.now))


@account_router.delete("/me", auth=EVEN_IF_SUSPENDED)
@Policy(for_old_apps=True)
def delete_me(request: Request) -> None:
    """Delete my account for good, with each child who has no other guardian. Our running games are resigned."""
    erase.delete_me(request.auth, now=request.now)


@account_router.get("/name-suggestions", auth=None)
def get_name_suggestions(request: Request) -> NameSuggestions:
    """Made-up names to pick from, in the language of `Accept-Language`, or else in mine."""
    with suppress(Unauthenticated):  # The token is optional, and only supplies the player's language.
        auth.identify_request(request, now=request.now)
    return generated.suggest(SystemRandom(), language.current())


@account_router.get("/sandbox/email-code", auth=None)
def get_sandbox_email_code(request: Request, email: str = TEST_EMAIL) -> SandboxCode:
    """In a sandbox: the newest code for a test address. Otherwise FORBIDDEN."""
    return codes.peek(email, now=request.now)
