"""REST: signing in and out, my devices, and taking or deleting my data."""

from contextlib import suppress
from random import SystemRandom
from typing import Annotated, Any

from django.http import StreamingHttpResponse
from ninja.params.functions import Path, Query

from ohno_service.api.http import auth, exports, language
from ohno_service.api.rest.inputs import CURSOR, LIMIT, AnyCase, Body
from ohno_service.api.rest.routing import EVEN_IF_SUSPENDED, OPTIONAL, Items, Request, Router, items, visitor
from ohno_service.base.errors import Unauthenticated
from ohno_service.flows import erase, export, sign_in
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

router = Router(tags=["Accounts"])

DEVICE_ID: Any = Path(..., description="The device's id.")
_WHOLE: Any = Query(None, description="True also ends my and my children's other sign-ins on the same device.")
TEST_EMAIL: Any = Query(..., description="An address at a reserved domain, such as example.com.")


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


@router.post("/auth/email/start", auth=None, openapi_extra=OPTIONAL)
def start_email_login(request: Request, body: EmailInput) -> CodeSent:
    """Mail a one-time code. The answer never tells whether the address is known."""
    return sign_in.start_email(visitor(request), body.email, now=request.now, language=language.current())


@router.post("/auth/email/confirm", auth=None, openapi_extra=OPTIONAL)
def confirm_email_login(request: Request, body: CodeInput) -> SignedIn:
    """Sign in, or sign up. Sent with a guest's token, the guest's games come along."""
    return sign_in.confirm_email(visitor(request), body.email, body.code, now=request.now)


@router.post("/auth/nonce", auth=None)
def create_sign_in_nonce(request: Request) -> SignInNonce:
    """The first step of signing in with Apple or Google."""
    return providers.new_nonce(address=auth.address_of(request), now=request.now)


@router.post("/auth/provider", auth=None, openapi_extra=OPTIONAL)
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


@router.post("/auth/sign-out", auth=EVEN_IF_SUSPENDED)
def sign_out(request: Request) -> None:
    """Revoke this token. A guest has no way back in."""
    devices.sign_out(request.auth)


@router.get("/me/account", auth=EVEN_IF_SUSPENDED)
def get_account(request: Request) -> AccountView:
    """How I sign in, and what I may do."""
    return accounts.account(request.auth, now=request.now)


@router.post("/me/email/start")
def start_email_change(request: Request, body: EmailInput) -> CodeSent:
    """Mail a code to the address that I want to move to."""
    return emails.start_change(request.auth, body.email, now=request.now, language=language.current())


@router.post("/me/email/confirm")
def confirm_email_change(request: Request, body: CodeInput) -> AccountView:
    """Move to the new address. The old one is told."""
    return emails.confirm_change(request.auth, body.email, body.code, now=request.now, language=language.current())


@router.get("/me/devices", auth=EVEN_IF_SUSPENDED)
def list_devices(request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT) -> Items[DeviceView]:
    """My devices and my children's, newest first."""
    return items(accounts.devices(request.auth, cursor, limit, now=request.now))


@router.put("/me/device")
def describe_device(request: Request, body: DeviceDescription) -> None:
    """Name this device, for the list of my family's devices."""
    devices.describe(request.auth, body.name, body.platform, body.installation_id)


@router.post("/me/pairing-code")
def create_my_pairing_code(request: Request) -> PairingCode:
    """Get a short code that signs me in on another device. A guest may too, and a child may not."""
    return families.create_own_pairing_code(request.auth, now=request.now)


@router.delete("/me/devices/{device_id}", auth=EVEN_IF_SUSPENDED)
def revoke_device(request: Request, device_id: str = DEVICE_ID, whole: bool | None = _WHOLE) -> None:
    """Sign one of them out. Its streams end and its pushes stop."""
    devices.revoke_one(request.auth, device_id, whole=bool(whole))


@router.get("/me/export", auth=EVEN_IF_SUSPENDED, response={200: dict[str, Any]})
def get_export(request: Request) -> StreamingHttpResponse:
    """All that is held on my account and my children."""
    return exports.response(export.pieces(export.subject(request.auth, now=request.now), now=request.now))


@router.delete("/me", auth=EVEN_IF_SUSPENDED)
def delete_me(request: Request) -> None:
    """Delete my account for good, with each child who has no other guardian. Our running games are resigned."""
    erase.delete_me(request.auth, now=request.now)


@router.get("/name-suggestions", auth=None)
def get_name_suggestions(request: Request) -> NameSuggestions:
    """Made-up names to pick from, in the language of `Accept-Language`, or else in mine."""
    with suppress(Unauthenticated):  # A token only tells the language.
        auth.identify_request(request, now=request.now)
    return names.suggest(SystemRandom(), language.current())


@router.get("/sandbox/email-code", auth=None)
def get_sandbox_email_code(request: Request, email: str = TEST_EMAIL) -> SandboxCode:
    """In a sandbox: the newest code for a test address. Otherwise FORBIDDEN."""
    return codes.peek(email, now=request.now)
