"""The REST routes for children and their guardians."""

from typing import Annotated, Any

from django.http import StreamingHttpResponse
from ninja.params.functions import Path

from games.lists import children
from games.lists.children import ChildGame
from ohno_service.api.accounts.rest import ProfileChanges
from ohno_service.api.http import exports
from ohno_service.api.policies import Policy
from ohno_service.api.rest.inputs import CURSOR, GAME_ID, LIMIT, PLAYER_ID, AnyCase, Body, Bool, Int
from ohno_service.api.rest.routing import EVEN_IF_SUSPENDED, OPTIONAL, Items, Request, Router, items, visitor
from ohno_service.flows import erase, export, families, oversight, people, settings, sign_in
from ohno_service.flows.oversight import ChildOverview
from players.accounts.services.devices import SignedIn
from players.families import guardianships
from players.families import selectors as family_selectors
from players.families import services as family_services
from players.families.guardianships import GuardianCodeView
from players.families.models import ConsentKind
from players.families.selectors import ChildView, ConsentView, GuardianView
from players.families.services import PairingCode

children_router = Router(tags=["Family"])
guardians_router = Router(tags=["Family"])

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


@children_router.post("/me/children")
def add_child(request: Request, body: NewChild) -> SignedIn:
    """Add a child, and get a token for their device. Needs a confirmed email address."""
    return family_services.add_child(
        request.auth, body.display_name, body.birth_year, allow_pushes=bool(body.allow_pushes), now=request.now
    )


@children_router.get("/me/children", auth=EVEN_IF_SUSPENDED)
def list_children(request: Request) -> Items[ChildView]:
    """My children, in the order that they were added."""
    return items(family_selectors.children(request.auth, now=request.now))


@children_router.patch("/me/children/{child_id}")
def update_child(request: Request, body: ProfileChanges, child_id: str = CHILD_ID) -> ChildView:
    """Change a child's settings."""
    return settings.update_child(request.auth, child_id, body.to_changes(), now=request.now)


@children_router.delete("/me/children/{child_id}", auth=EVEN_IF_SUSPENDED)
@Policy(for_old_apps=True)
def delete_child(request: Request, child_id: str = CHILD_ID) -> None:
    """As first guardian, delete one child for good. Their running games are resigned."""
    erase.delete_child(request.auth, child_id, now=request.now)


@children_router.get("/me/children/{child_id}/export", auth=EVEN_IF_SUSPENDED, response={200: dict[str, Any]})
@Policy(for_old_apps=True)
def get_child_export(request: Request, child_id: str = CHILD_ID) -> StreamingHttpResponse:
    """All that is held on one child, less the hands of their running games."""
    return exports.response(export.pieces(export.subject(request.auth, child_id, now=request.now), now=request.now))


@children_router.get("/me/children/{child_id}/overview")
def get_child_overview(request: Request, child_id: str = CHILD_ID) -> ChildOverview:
    """Everyone whom a child is in touch with, what waits for my approval, and the child's devices."""
    return oversight.overview(request.auth, child_id, now=request.now)


@children_router.get("/me/children/{child_id}/games")
def list_child_games(
    request: Request, child_id: str = CHILD_ID, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[ChildGame]:
    """A child's games and opponents, the most urgent first."""
    return items(children.child_games(request.auth, child_id, cursor, limit))


@children_router.post("/me/children/{child_id}/games/{game_id}/resign")
def resign_for_child(request: Request, child_id: str = CHILD_ID, game_id: str = GAME_ID) -> ChildGame:
    """End a running game for a child, as if they had resigned."""
    return families.resign_for_child(request.auth, child_id, game_id, now=request.now)


@children_router.get("/me/children/{child_id}/consents", auth=EVEN_IF_SUSPENDED)
def list_child_consents(
    request: Request, child_id: str = CHILD_ID, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[ConsentView]:
    """Each consent that has been given for a child, newest first."""
    return items(family_selectors.consents(request.auth, child_id, cursor, limit))


@children_router.post("/me/children/{child_id}/consents", auth=EVEN_IF_SUSPENDED)
def set_child_consent(request: Request, body: ConsentInput, child_id: str = CHILD_ID) -> ChildView:
    """Say yes or no to one consent. Any guardian's no keeps it off. No to PLAY signs the child out everywhere."""
    return people.set_consent(request.auth, child_id, body.kind, body.agreed, body.device_id, now=request.now)


@children_router.post("/me/children/{child_id}/tokens")
def sign_in_child(request: Request, body: NewDevice | None = None, child_id: str = CHILD_ID) -> SignedIn:
    """Get a token for a child, to add their profile to the device in hand."""
    allow_pushes = bool(body and body.allow_pushes)
    return family_services.sign_in_child(request.auth, child_id, allow_pushes=allow_pushes, now=request.now)


@children_router.post("/me/children/{child_id}/pairing-code")
def create_pairing_code(request: Request, body: NewDevice | None = None, child_id: str = CHILD_ID) -> PairingCode:
    """Get a short code that signs a child in on another device."""
    allow_pushes = bool(body and body.allow_pushes)
    return family_services.create_pairing_code(request.auth, child_id, allow_pushes=allow_pushes, now=request.now)


@children_router.post("/auth/pair", auth=None, openapi_extra=OPTIONAL)
def pair_device(request: Request, body: PairingInput) -> SignedIn:
    """Sign in by a pairing code, a child's or my own. Sent with a guest's token, the guest's games come along."""
    return sign_in.pair_device(visitor(request), body.code, now=request.now)


class NewGuardian(Body):
    """The adult who is to become a guardian."""

    email: str | None = None
    """The address that they sign in with. Nothing is mailed to it, and it is not stored."""
    support_code: str | None = None
    """Their `Me.support_code`, in place of `email`, for an adult whom the studio has vouched for."""


class GuardianCodeInput(Body):
    """What a guardian of the child gave me."""

    code: str
    """The code."""


class ChildAlerts(Body):
    """What I am told about a child. A choice that is left out stays as it is."""

    game_ends: Bool | None = None
    """Whether I am told when a game of theirs ends."""
    turns: Bool | None = None
    """Whether I am told when a game waits for them, and no push or mail can reach them."""


@guardians_router.post("/me/children/{child_id}/guardian-code")
def create_guardian_code(request: Request, body: NewGuardian, child_id: str = CHILD_ID) -> GuardianCodeView:
    """Get a code that makes another adult a guardian. The answer never tells whether the address is known."""
    return guardianships.create_code(request.auth, child_id, body.email, body.support_code, now=request.now)


@guardians_router.post("/me/guardianships")
def accept_guardianship(request: Request, body: GuardianCodeInput) -> ChildView:
    """Become a child's guardian, by a code that was made for me."""
    return families.accept(request.auth, body.code, now=request.now)


@guardians_router.get("/me/children/{child_id}/guardians", auth=EVEN_IF_SUSPENDED)
def list_guardians(request: Request, child_id: str = CHILD_ID) -> Items[GuardianView]:
    """A child's guardians, the first one first."""
    return items(family_selectors.guardians(request.auth, child_id))


@guardians_router.delete("/me/children/{child_id}/guardians/{player_id}", auth=EVEN_IF_SUSPENDED)
def remove_guardian(request: Request, child_id: str = CHILD_ID, player_id: str = PLAYER_ID) -> None:
    """Leave or, as the first guardian, remove another. The tokens and codes that they made for the child end."""
    families.remove(request.auth, child_id, player_id, now=request.now)


@guardians_router.put("/me/children/{child_id}/alerts")
def set_child_alerts(request: Request, body: ChildAlerts, child_id: str = CHILD_ID) -> ChildView:
    """Choose what I am told about a child. Each guardian chooses for themselves."""
    return family_services.set_alerts(
        request.auth, child_id, game_ends=body.game_ends, turns=body.turns, now=request.now
    )
