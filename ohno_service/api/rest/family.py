"""REST: my children."""

from typing import Annotated, Any

from django.http import StreamingHttpResponse
from ninja.params.functions import Path

from games.selectors import onlookers
from games.selectors.onlookers import ChildGame
from ohno_service.api.accounts.rest import ProfileChanges
from ohno_service.api.http import exports
from ohno_service.api.rest.inputs import CURSOR, LIMIT, AnyCase, Body, Bool, Int
from ohno_service.api.rest.routing import EVEN_IF_SUSPENDED, OPTIONAL, Items, Request, Router, items, visitor
from ohno_service.flows import erase, export, oversight, people, settings, sign_in
from ohno_service.flows.oversight import ChildOverview
from players.accounts.services.devices import SignedIn
from players.models import ConsentKind
from players.selectors import families
from players.selectors.families import ChildView, ConsentView
from players.services import families as family_services
from players.services.families import PairingCode

router = Router(tags=["Family"])

CHILD_ID: Any = Path(..., description="The child's player id.")


class NewDevice(Body):
    """The device that is about to be signed in."""

    allow_pushes: Bool | None = None
    """True approves it for pushes."""


class NewChild(NewDevice):
    """A child, and their first device."""

    display_name: str
    """Up to 40 characters, in any script."""
    birth_year: Int | None = None
    """Decides who goes first. Never shown to another player."""


class ConsentInput(Body):
    """One consent, given or withdrawn."""

    kind: Annotated[ConsentKind, AnyCase]
    """What it is for."""
    agreed: Bool
    """False withdraws it."""
    device_id: str | None = None
    """For PUSHES: the device."""


class PairingInput(Body):
    """What the other device shows."""

    code: str
    """The pairing code."""


@router.post("/me/children")
def add_child(request: Request, body: NewChild) -> SignedIn:
    """Add a child, and get a token for their device. Needs a confirmed email address."""
    return family_services.add_child(
        request.auth, body.display_name, body.birth_year, allow_pushes=bool(body.allow_pushes), now=request.now
    )


@router.get("/me/children", auth=EVEN_IF_SUSPENDED)
def list_children(request: Request) -> Items[ChildView]:
    """My children, in the order that they were added."""
    return items(families.children(request.auth, now=request.now))


@router.patch("/me/children/{child_id}")
def update_child(request: Request, body: ProfileChanges, child_id: str = CHILD_ID) -> ChildView:
    """Change a child's settings."""
    return settings.update_child(request.auth, child_id, body.to_changes(), now=request.now)


@router.delete("/me/children/{child_id}", auth=EVEN_IF_SUSPENDED)
def delete_child(request: Request, child_id: str = CHILD_ID) -> None:
    """As first guardian, delete one child for good. Their running games are resigned."""
    erase.delete_child(request.auth, child_id, now=request.now)


@router.get("/me/children/{child_id}/export", auth=EVEN_IF_SUSPENDED, response={200: dict[str, Any]})
def get_child_export(request: Request, child_id: str = CHILD_ID) -> StreamingHttpResponse:
    """All that is held on one child, less the hands of their running games."""
    return exports.response(export.pieces(export.subject(request.auth, child_id, now=request.now), now=request.now))


@router.get("/me/children/{child_id}/overview")
def get_child_overview(request: Request, child_id: str = CHILD_ID) -> ChildOverview:
    """Everyone whom a child is in touch with, what waits for my approval, and the child's devices."""
    return oversight.overview(request.auth, child_id, now=request.now)


@router.get("/me/children/{child_id}/games")
def list_child_games(
    request: Request, child_id: str = CHILD_ID, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[ChildGame]:
    """A child's games and opponents, the most urgent first."""
    return items(onlookers.child_games(request.auth, child_id, cursor, limit))


@router.get("/me/children/{child_id}/consents", auth=EVEN_IF_SUSPENDED)
def list_child_consents(
    request: Request, child_id: str = CHILD_ID, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[ConsentView]:
    """Each consent that has been given for a child, newest first."""
    return items(families.consents(request.auth, child_id, cursor, limit))


@router.post("/me/children/{child_id}/consents", auth=EVEN_IF_SUSPENDED)
def set_child_consent(request: Request, body: ConsentInput, child_id: str = CHILD_ID) -> ChildView:
    """Say yes or no to one consent. Any guardian's no keeps it off. No to PLAY signs the child out everywhere."""
    return people.set_consent(request.auth, child_id, body.kind, body.agreed, body.device_id, now=request.now)


@router.post("/me/children/{child_id}/tokens")
def sign_in_child(request: Request, body: NewDevice | None = None, child_id: str = CHILD_ID) -> SignedIn:
    """Get a token for a child, to add their profile to the device in hand."""
    allow_pushes = bool(body and body.allow_pushes)
    return family_services.sign_in_child(request.auth, child_id, allow_pushes=allow_pushes, now=request.now)


@router.post("/me/children/{child_id}/pairing-code")
def create_pairing_code(request: Request, body: NewDevice | None = None, child_id: str = CHILD_ID) -> PairingCode:
    """Get a short code that signs a child in on another device."""
    allow_pushes = bool(body and body.allow_pushes)
    return family_services.create_pairing_code(request.auth, child_id, allow_pushes=allow_pushes, now=request.now)


@router.post("/auth/pair", auth=None, openapi_extra=OPTIONAL)
def pair_device(request: Request, body: PairingInput) -> SignedIn:
    """Sign in by a pairing code, a child's or my own. Sent with a guest's token, the guest's games come along."""
    return sign_in.pair_device(visitor(request), body.code, now=request.now)
