"""The GraphQL fields for groups, their members and their pupils."""

from typing import Annotated

import strawberry

from ohno_service.api.graphql import mirror
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, PlayerId, about, given
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.policies import Policy
from ohno_service.flows import groups
from players.groups import pupils
from players.groups import selectors as group_selectors
from players.groups import services as group_services
from players.groups.models import GroupRole
from players.groups.register.views import Answers, Register
from players.groups.selectors import GroupPreview, GroupView, LoginCard, MemberView

GROUP, MEMBER, CARD = map(mirror.of, (GroupView, MemberView, LoginCard))

GroupId = Annotated[strawberry.ID, about("The group's id.")]
JoinCode = Annotated[str, about("The join code, as typed or pasted.")]
Name = Annotated[str, about("Up to 40 characters.")]


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=mirror.connection_of(GroupView),
        description="The groups that I or my children are in, or have asked to join, newest first.",
    )
    @Policy(price=3000)
    def groups(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        return mirror.connection(group_selectors.page(info.context.actor_even_if_suspended, after, first))

    @strawberry.field(graphql_type=GROUP, description="One of my groups.")
    @Policy(price=3000)
    def group(self, info: Info, group_id: GroupId) -> GroupView:
        return group_selectors.group(info.context.actor, group_id)

    @strawberry.field(
        graphql_type=mirror.of(GroupPreview),
        description="A group's adults, and how many children it has, to see before asking to join.",
    )
    @Policy(price=3000)
    def group_preview(self, info: Info, code: JoinCode) -> GroupPreview:
        return group_services.preview(info.context.actor, code, now=info.context.now)

    @strawberry.field(
        graphql_type=mirror.connection_of(MemberView),
        description="A group's members, in the order that they came. Only an organiser sees those who have asked.",
    )
    @Policy(price=3000)
    def group_members(
        self, info: Info, group_id: GroupId, first: First = None, after: AfterCursor = None
    ) -> Connection:
        return mirror.connection(
            group_selectors.member_page(info.context.actor, group_id, after, first, now=info.context.now)
        )

    @strawberry.field(
        graphql_type=mirror.of(Register),
        description="The names in a pasted class list, to show before pupils are made.",
    )
    @Policy(price=45_000)
    def read_register(
        self,
        info: Info,
        text: Annotated[str, about("As it was pasted. It may have 1,000 lines and 200 columns.")],
        name_columns: Annotated[list[int] | None, about("The columns of `rows` to join, counting from 0.")] = None,
        surname_first: Annotated[bool | None, about("Whether the list has the last name first.")] = None,
        skip_rows: Annotated[list[int] | None, about("The rows to leave out, in place of the guess.")] = None,
    ) -> Register:
        answers = Answers(name_columns, surname_first, skip_rows)
        return pupils.read_register(info.context.actor, text, answers, now=info.context.now)

    @strawberry.field(
        graphql_type=mirror.of(list[LoginCard]), description="For an organiser: every pupil's card, to print again."
    )
    @Policy(price=12_000)
    def login_cards(self, info: Info, group_id: GroupId) -> tuple[LoginCard, ...]:
        return group_selectors.cards(info.context.actor, group_id)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=GROUP, description="Make a group, with me as its organiser. It needs a confirmed address."
    )
    @Policy(price=3000)
    def create_group(self, info: Info, name: Name) -> GroupView:
        return group_services.create(info.context.actor, name, now=info.context.now)

    @strawberry.mutation(graphql_type=GROUP, description="As an organiser, rename a group or replace its join code.")
    @Policy(price=12_000)
    def update_group(
        self,
        info: Info,
        group_id: GroupId,
        name: Annotated[str | None, about("Up to 40 characters.")] = strawberry.UNSET,
        new_join_code: Annotated[bool | None, about("Whether to replace the join code.")] = False,
    ) -> GroupView:
        context, new_name = info.context, given(name, "name")
        return group_services.update(
            context.actor, group_id, name=new_name, new_join_code=bool(new_join_code), now=context.now
        )

    @strawberry.mutation(description="As an organiser, delete a group with its pupils and its seasons. Always true.")
    @Policy(price=12_000)
    def delete_group(self, info: Info, group_id: GroupId) -> bool:
        groups.delete(info.context.actor, group_id, now=info.context.now)
        return True

    @strawberry.mutation(
        graphql_type=GROUP,
        description="Ask to join a group, or to enter a child. Nobody is in until an organiser approves.",
    )
    @Policy(price=12_000)
    def join_group(
        self,
        info: Info,
        code: JoinCode,
        child_id: Annotated[strawberry.ID | None, about("A child of mine, to enter them and not me.")] = None,
    ) -> GroupView:
        return group_services.ask(info.context.actor, code, child_id, now=info.context.now)

    @strawberry.mutation(
        graphql_type=MEMBER,
        description="As an organiser, let in someone who has asked. Of an adult, the children's guardians hear.",
    )
    @Policy(price=45_000)
    def approve_member(self, info: Info, group_id: GroupId, player_id: PlayerId) -> MemberView:
        return group_services.approve(info.context.actor, group_id, player_id, now=info.context.now)

    @strawberry.mutation(
        graphql_type=MEMBER,
        description="As an organiser, name another adult as one, or make an organiser an ordinary member.",
    )
    @Policy(price=12_000)
    def set_member_role(
        self,
        info: Info,
        group_id: GroupId,
        player_id: PlayerId,
        role: Annotated[GroupRole, about("ORGANISER or MEMBER.")],
    ) -> MemberView:
        return group_services.set_role(info.context.actor, group_id, player_id, role, now=info.context.now)

    @strawberry.mutation(
        description="Leave, take my child out, or as an organiser remove anyone. A pupil is then deleted. Always true."
    )
    @Policy(price=45_000)
    def remove_member(self, info: Info, group_id: GroupId, player_id: PlayerId) -> bool:
        groups.remove(info.context.actor_even_if_suspended, group_id, player_id, now=info.context.now)
        return True

    @strawberry.mutation(
        graphql_type=mirror.of(list[LoginCard]),
        description="As an organiser, make a pupil for each name, and get their cards in the same order.",
    )
    @Policy(price=45_000)
    def add_pupils(
        self,
        info: Info,
        group_id: GroupId,
        names: Annotated[list[str], about("One name for each. If one is refused, no pupil is made.")],
    ) -> tuple[LoginCard, ...]:
        return pupils.add(info.context.actor, group_id, names, now=info.context.now)

    @strawberry.mutation(graphql_type=CARD, description="As an organiser, rename a pupil. Their code stays.")
    @Policy(price=45_000)
    def rename_pupil(self, info: Info, group_id: GroupId, player_id: PlayerId, name: Name) -> LoginCard:
        return groups.rename_pupil(info.context.actor, group_id, player_id, name, now=info.context.now)

    @strawberry.mutation(
        graphql_type=CARD,
        description="As an organiser, give a pupil a new code. The old one stops working, with its devices.",
    )
    @Policy(price=12_000)
    def new_login_code(self, info: Info, group_id: GroupId, player_id: PlayerId) -> LoginCard:
        return pupils.renew_code(info.context.actor, group_id, player_id, now=info.context.now)
