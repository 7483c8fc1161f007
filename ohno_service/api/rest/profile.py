"""REST: the server, guests, and my own settings."""

from typing import Annotated

from pydantic import AwareDatetime

from ohno_service.api.http import auth, language
from ohno_service.api.rest.inputs import AnyCase, Body, Bool, Int
from ohno_service.api.rest.routing import EVEN_IF_SUSPENDED, Request, Router
from ohno_service.flows import meta, settings
from ohno_service.flows.meta import Meta
from players.models import Avatar
from players.selectors import profiles
from players.selectors.profiles import Me, QuietHours
from players.services import guests
from players.services.devices import SignedIn
from players.services.profiles import Changes

router = Router(tags=["Profile"])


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


@router.get("/meta", auth=None)
def get_meta(request: Request) -> Meta:
    """The server's time, version and limits."""
    return meta.meta(now=request.now)


@router.post("/guests", auth=None)
def create_guest(request: Request, body: NewGuest) -> SignedIn:
    """Make a player, and get a token for this device."""
    return guests.create_guest(
        body.display_name,
        body.birth_year,
        address=auth.address_of(request),
        now=request.now,
        language=language.of_new_player(body.language),
        time_zone=body.time_zone,
    )


@router.get("/me", auth=EVEN_IF_SUSPENDED)
def get_me(request: Request) -> Me:
    """My profile and private settings."""
    return profiles.me(request.auth.player_id, now=request.now)


@router.patch("/me")
def update_me(request: Request, body: ProfileChanges) -> Me:
    """Change my settings. Running clocks keep the time that they have left."""
    return settings.update_me(request.auth, body.to_changes(), now=request.now)


@router.put("/me/vacation")
def start_vacation(request: Request, body: Vacation) -> Me:
    """Stop all my clocks, or move the end of the vacation that is under way."""
    return settings.set_vacation(request.auth.player_id, body.until, now=request.now)


@router.delete("/me/vacation")
def end_vacation(request: Request) -> Me:
    """Start my clocks again. What is left of the vacation goes back to my allowance."""
    return settings.set_vacation(request.auth.player_id, None, now=request.now)
