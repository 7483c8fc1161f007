"""REST: a child's guardians."""

from ohno_service.api.rest.family import CHILD_ID
from ohno_service.api.rest.inputs import PLAYER_ID, Body, Bool
from ohno_service.api.rest.routing import EVEN_IF_SUSPENDED, Items, Request, Router, items
from ohno_service.flows import _guardians
from players.selectors import families
from players.selectors.families import ChildView, GuardianView
from players.services import _guardians as guardianships
from players.services import families as family_services
from players.services._guardians import GuardianCodeView

router = Router(tags=["Family"])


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
    """What I am told about a child."""

    game_ends: Bool
    """Whether I am told when a game of theirs ends."""


@router.post("/me/children/{child_id}/guardian-code")
def create_guardian_code(request: Request, body: NewGuardian, child_id: str = CHILD_ID) -> GuardianCodeView:
    """Get a code that makes another adult a guardian. The answer never tells whether the address is known."""
    return guardianships.create_code(request.auth, child_id, body.email, body.support_code, now=request.now)


@router.post("/me/guardianships")
def accept_guardianship(request: Request, body: GuardianCodeInput) -> ChildView:
    """Become a child's guardian, by a code that was made for me."""
    return _guardians.accept(request.auth, body.code, now=request.now)


@router.get("/me/children/{child_id}/guardians", auth=EVEN_IF_SUSPENDED)
def list_guardians(request: Request, child_id: str = CHILD_ID) -> Items[GuardianView]:
    """A child's guardians, the first one first."""
    return items(families.guardians(request.auth, child_id))


@router.delete("/me/children/{child_id}/guardians/{player_id}", auth=EVEN_IF_SUSPENDED)
def remove_guardian(request: Request, child_id: str = CHILD_ID, player_id: str = PLAYER_ID) -> None:
    """Leave or, as the first guardian, remove another. The tokens and codes that they made for the child end."""
    _guardians.remove(request.auth, child_id, player_id, now=request.now)


@router.put("/me/children/{child_id}/alerts")
def set_child_alerts(request: Request, body: ChildAlerts, child_id: str = CHILD_ID) -> ChildView:
    """Choose what I am told about a child. Each guardian chooses for themselves."""
    return family_services.set_alerts(request.auth, child_id, game_ends=body.game_ends, now=request.now)
