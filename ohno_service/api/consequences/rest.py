"""The REST route that says what a destructive action would do."""

from typing import Annotated, Any

from ninja.params.functions import Query

from ohno_service.api.http import auth, language
from ohno_service.api.rest.inputs import AnyCase
from ohno_service.api.rest.routing import EVEN_IF_SUSPENDED, Items, Request, Router, items
from ohno_service.flows.consequences import previews
from ohno_service.flows.consequences.previews import Consequence, DestructiveAction, Target

router = Router(tags=["Consequences"])

ACTION: Any = Query(..., description="The write to ask about.")
AN_ID: Any = Query(None, description="Give it if the write takes it.")


@router.get("/consequences", auth=EVEN_IF_SUSPENDED)
def list_consequences(
    request: Request,
    action: Annotated[DestructiveAction, AnyCase] = ACTION,
    child_id: str | None = AN_ID,
    player_id: str | None = AN_ID,
    group_id: str | None = AN_ID,
    season_id: str | None = AN_ID,
) -> Items[Consequence]:
    """What a write would do now, gravest first, or the refusal that it would get. Nothing is changed."""
    actor = request.auth if action in previews.OPEN_TO_THE_SUSPENDED else auth.in_good_standing(request.auth)
    target = Target(child_id, player_id, group_id, season_id)
    return items(previews.of_action(actor, action, target, language=language.current(), now=request.now))
