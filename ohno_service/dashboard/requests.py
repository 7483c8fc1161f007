"""What staff should tell a person who has lost their mailbox, or who asks for a player's data."""

from ohno_service.flows.address_moves import services as address_moves
from players.accounts.models import Player
from players.sign_in import moves

_LOST_MAILBOX, _DATA = "“I have lost my mailbox”", "“Delete this data”, or “send it to me”"
_PROOF = "Ask for something that only the owner knows, such as the support code and the children's names."


def answers(player: Player) -> list[tuple[str, str]]:
    """Return each request, with what to say and do about it for this player."""
    if player.pupil_of:
        data = (
            "An organiser of their group can export or remove a pupil in the app. If a parent asks you, have an "
            "organiser confirm who they are. Then an admin can export or delete the pupil here."
        )
        return [(_DATA, data)]
    if player.is_child:
        data = (
            "Any guardian can download it in the app, and the first guardian can delete the child there. If they "
            "cannot, write to a guardian's confirmed address and wait for a yes. Then an admin can export or delete "
            "the child here, and the rest of the family stays."
        )
        return [(_LOST_MAILBOX, "A child has no address. Open the guardian's page."), (_DATA, data)]
    data = (
        "They can do both in the app's settings. With their mailbox, they can also delete at /delete-account. If they "
        f"cannot, an admin can do either here. {_PROOF} For one child alone, open the child's page."
    )
    if not (player.account and player.account.email):
        return [(_DATA, data)]
    mailbox = (
        f"A device that is still signed in keeps working, and can pair another. {_PROOF} Then an admin can move the "
        f"address. Tell them: the old address and the family's devices are warned, so ask everyone not to stop it. In "
        f"{address_moves.WAIT.days} days the new address gets a mail. They then have {address_moves.LIFE.days} days "
        "to sign in with it."
    )
    return [(_LOST_MAILBOX, mailbox), (_DATA, data)]


def move_under_way(player: Player) -> str:
    """Return how the move of a player's address stands, or nothing if there is none."""
    if (move := moves.under_way().filter(player=player).first()) is None:
        return ""
    begun = f"This account is being moved to {move.new_email}"
    if move.ready_at is None:
        return f"{begun}, but the notice to the old address has not gone yet. The wait starts when it has."
    if move.is_ready:
        return f"{begun}, which can sign in until {move.ready_at + address_moves.LIFE:%d %b %H:%M} UTC."
    refused = " The old address refused the notice, so the wait is longer." * move.notice_refused
    return f"{begun}, which can sign in from {move.ready_at:%d %b %H:%M} UTC.{refused}"
