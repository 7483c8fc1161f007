"""The REST routes for groups, their members and their pupils."""

from typing import Annotated, Any

from ninja.params.functions import Path

from ohno_service.api.policies import Policy
from ohno_service.api.rest.inputs import CURSOR, LIMIT, PLAYER_ID, AnyCase, Body, Bool, Int
from ohno_service.api.rest.routing import EVEN_IF_SUSPENDED, Items, Request, Router, items
from ohno_service.flows import groups
from players.groups import pupils
from players.groups import selectors as group_selectors
from players.groups import services as group_services
from players.groups.models import GroupRole
from players.groups.register.views import Answers, Register
from players.groups.selectors import GroupPreview, GroupView, LoginCard, MemberView

router = Router(tags=["Groups"])

GROUP_ID: Any = Path(..., description="The group's id.")


class NewName(Body):
    """What to call a group, or a pupil."""

    name: str
    """Up to 40 characters."""


class GroupChanges(Body):
    """What is left out stays as it is."""

    name: str | None = None
    """Up to 40 characters."""
    new_join_code: Bool = False
    """Whether to replace the join code. Those who have asked already still wait."""


class JoinCode(Body):
    """What an organiser gave me."""

    code: str
    """The join code, as typed or pasted."""


class JoinRequest(JoinCode):
    """Who asks to join which group."""

    child_id: str | None = None
    """A child of mine, to enter them and not me."""


class NewRole(Body):
    """What a member is to be."""

    role: Annotated[GroupRole, AnyCase]
    """ORGANISER or MEMBER."""


class PastedList(Body):
    """A class list."""

    text: str
    """As it was pasted from a spreadsheet or a register. It may have 1,000 lines and 200 columns."""
    name_columns: list[Int] | None = None
    """The columns of `rows` that hold the name, counting from 0, in the order in which to join them."""
    surname_first: Bool | None = None
    """Whether the list has the last name first. If so, each name is turned round."""
    skip_rows: list[Int] | None = None
    """The rows to leave out, counting from 0. It replaces the guess: every other row with a name is taken."""


class NewPupils(Body):
    """The pupils to make."""

    names: list[str]
    """One name for each. If one is refused, no pupil is made."""


@router.post("/groups")
def create_group(request: Request, body: NewName) -> GroupView:
    """Make a group, with me as its organiser. It needs a confirmed address."""
    return group_services.create(request.auth, body.name, now=request.now)


@router.get("/groups", auth=EVEN_IF_SUSPENDED)
def list_groups(request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT) -> Items[GroupView]:
    """The groups that I or my children are in, or have asked to join, newest first."""
    return items(group_selectors.page(request.auth, cursor, limit))


@router.post("/groups/preview")
@Policy(is_a_read=True)
def get_group_preview(request: Request, body: JoinCode) -> GroupPreview:
    """See a group's adults, and how many children it has, before asking to join. It changes nothing."""
    return group_services.preview(request.auth, body.code, now=request.now)


@router.post("/groups/join")
def join_group(request: Request, body: JoinRequest) -> GroupView:
    """Ask to join a group, or to enter a child. Nobody is in until an organiser approves."""
    return group_services.ask(request.auth, body.code, body.child_id, now=request.now)


@router.post("/groups/register")
@Policy(is_a_read=True)
def read_register(request: Request, body: PastedList) -> Register:
    """Find the names in a pasted class list, to show before pupils are made. It changes nothing."""
    answers = Answers(body.name_columns, body.surname_first, body.skip_rows)
    return pupils.read_register(request.auth, body.text, answers, now=request.now)


@router.get("/groups/{group_id}")
def get_group(request: Request, group_id: str = GROUP_ID) -> GroupView:
    """One of my groups."""
    return group_selectors.group(request.auth, group_id)


@router.patch("/groups/{group_id}")
def update_group(request: Request, body: GroupChanges, group_id: str = GROUP_ID) -> GroupView:
    """As an organiser, rename a group or replace its join code."""
    name = body.given("name")
    return group_services.update(request.auth, group_id, name=name, new_join_code=body.new_join_code, now=request.now)


@router.delete("/groups/{group_id}")
def delete_group(request: Request, group_id: str = GROUP_ID) -> None:
    """As an organiser, delete a group with its pupils and its seasons. A running season is called off."""
    groups.delete(request.auth, group_id, now=request.now)


@router.get("/groups/{group_id}/members")
def list_group_members(
    request: Request, group_id: str = GROUP_ID, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[MemberView]:
    """A group's members, in the order that they came. Only an organiser sees those who have asked."""
    return items(group_selectors.member_page(request.auth, group_id, cursor, limit, now=request.now))


@router.post("/groups/{group_id}/members/{player_id}/approve")
def approve_member(request: Request, group_id: str = GROUP_ID, player_id: str = PLAYER_ID) -> MemberView:
    """As an organiser, let in someone who has asked. If it is an adult, the children's guardians are told."""
    return group_services.approve(request.auth, group_id, player_id, now=request.now)


@router.patch("/groups/{group_id}/members/{player_id}")
def set_member_role(
    request: Request, body: NewRole, group_id: str = GROUP_ID, player_id: str = PLAYER_ID
) -> MemberView:
    """As an organiser, name another adult as one, or make an organiser an ordinary member."""
    return group_services.set_role(request.auth, group_id, player_id, body.role, now=request.now)


@router.delete("/groups/{group_id}/members/{player_id}", auth=EVEN_IF_SUSPENDED)
def remove_member(request: Request, group_id: str = GROUP_ID, player_id: str = PLAYER_ID) -> None:
    """Leave, take my child out, or as an organiser remove or turn down anyone. A pupil who is removed is deleted."""
    groups.remove(request.auth, group_id, player_id, now=request.now)


@router.post("/groups/{group_id}/pupils")
def add_pupils(request: Request, body: NewPupils, group_id: str = GROUP_ID) -> Items[LoginCard]:
    """As an organiser, make a pupil for each name, and get their cards in the same order."""
    return items(pupils.add(request.auth, group_id, body.names, now=request.now))


@router.get("/groups/{group_id}/pupils")
def list_login_cards(request: Request, group_id: str = GROUP_ID) -> Items[LoginCard]:
    """As an organiser, get every pupil's card, to print again."""
    return items(group_selectors.cards(request.auth, group_id))


@router.patch("/groups/{group_id}/pupils/{player_id}")
def rename_pupil(request: Request, body: NewName, group_id: str = GROUP_ID, player_id: str = PLAYER_ID) -> LoginCard:
    """As an organiser, rename a pupil. Their code stays."""
    return groups.rename_pupil(request.auth, group_id, player_id, body.name, now=request.now)


@router.post("/groups/{group_id}/pupils/{player_id}/login-code")
def new_login_code(request: Request, group_id: str = GROUP_ID, player_id: str = PLAYER_ID) -> LoginCard:
    """As an organiser, give a pupil a new code. The old one, and the devices that used it, stop working."""
    return pupils.renew_code(request.auth, group_id, player_id, now=request.now)
