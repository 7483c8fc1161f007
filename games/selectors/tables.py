"""Loading a game's rows, secrets included, in one query so that no move can fall between two reads."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, groupby
from uuid import UUID

from django.db.backends.base.base import BaseDatabaseWrapper

from games.engine.deal import Shuffle
from games.engine.events import Event, SeatStatus
from games.engine.state import State
from games.models import Action, Deck, Game, GameStatus, Hand, Seat, codec, shorthand
from games.models.origins import Origin
from ohno_service.base import budget, ids
from ohno_service.base.db import sql
from ohno_service.base.errors import NotFound
from ohno_service.base.reasons import Reason
from players import contact
from players.accounts.models import Avatar, Player
from players.accounts.selectors.actors import Actor

logger = logging.getLogger(__name__)

_PRICE_OF_A_TABLE = 110
_GAME = sql.Columns(Game, "g")
_DECK = sql.Columns(Deck, "d", after=_GAME)
_SEAT = sql.Columns(Seat, "s", after=_DECK)
_HAND = sql.Columns(Hand, "h", after=_SEAT)
_PLAYER = sql.Columns(
    Player,
    "p",
    *("display_name", "named_by", "name_language", "avatar", "deleted_at", "play_forced_moves"),
    *("time_zone", "quiet_start", "quiet_end", "vacation_until"),
    *("is_child", "birth_year", "latest_birth_year", "suspended_at", "pupil_of"),
    after=_HAND,
)
# One bit for each earlier seat whose player this seat's player knows.
_KNOWN = f"""(SELECT SUM(1 << CAST(o.number AS integer)) FROM games_seat o JOIN players_player q ON q.id = o.player_id
    WHERE o.game_id = g.id AND o.number < s.number AND {contact.known_in_sql("p", "q")})"""
# One bit for each seat whose player has blocked the adult who typed the name of this seat's player.
_NAMER_BLOCKED = f"""CASE WHEN p.named_by_id IS NOT NULL THEN (SELECT SUM(1 << CAST(o.number AS integer))
    FROM games_seat o WHERE o.game_id = g.id AND {contact.namer_is_blocked_in_sql("o.player_id", "p")}) END"""
COLUMNS = f"{_GAME.sql}, {_DECK.sql}, {_SEAT.sql}, {_HAND.sql}, {_PLAYER.sql}, {_KNOWN}, {_NAMER_BLOCKED}"
JOINS = """games_game g
    LEFT JOIN games_deck d ON d.game_id = g.id
    LEFT JOIN games_seat s ON s.game_id = g.id
    LEFT JOIN games_hand h ON h.seat_id = s.id
    LEFT JOIN players_player p ON p.id = s.player_id"""


@dataclass
class Table:
    """A game's rows in memory, secrets included. `seats` and `hands` are in seat order.

    The APIs never hold one: they get a seat's view of it.
    """

    game: Game
    seats: list[Seat] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)
    deck: Deck | None = None
    people: dict[UUID, Player] = field(default_factory=dict)

    # What a service has changed since the rows were read.
    new_actions: list[Action] = field(default_factory=list)
    new_events: list[Event] = field(default_factory=list)
    changed_seats: set[int] = field(default_factory=set)
    changed_hands: set[int] = field(default_factory=set)

    # A cache of the events that the Caller had seen, by game version. Playing a plan needs them more than once.
    seen: dict[int, tuple[Event, ...]] = field(default_factory=dict)
    known_pairs: set[frozenset[UUID | None]] = field(default_factory=set)
    # The pairs of a reader and a player whose typed name is hidden from that reader, even if the two know each other.
    hidden_names: set[tuple[UUID | None, UUID]] = field(default_factory=set)

    @property
    def origin(self) -> Origin:
        return Origin(self.game.origin)

    @property
    def dealt(self) -> bool:
        return self.game.dealt_at is not None

    @property
    def shuffle(self) -> Shuffle:
        assert self.deck is not None
        cards, tie_break_cards = map(shorthand.spell_out, (self.deck.cards, self.deck.tie_break_cards))
        return Shuffle(codec.CARDS.load(cards), codec.CARDS.load(tie_break_cards), self.deck.salt)

    @cached_property
    def state(self) -> State:
        """The engine's state of a dealt game. `store.take_step` keeps it in line with the rows."""
        game, shuffle = self.game, self.shuffle
        assert game.rules_version is not None
        return State(
            rules=codec.RULES.load(game.rules),
            rules_version=game.rules_version,
            hands=tuple(codec.CARDS.load(hand.cards) for hand in self.hands),
            sets=tuple(codec.SETS.load(seat.sets) for seat in self.seats),
            pile=shuffle.deck[len(shuffle.deck) - game.pile_count :],
            tie_break_deck=shuffle.tie_break_deck,
            caller=game.caller,
            mid_turn=game.mid_turn,
            resigned=frozenset(seat.number for seat in self.seats if seat.status == SeatStatus.RESIGNED),
            result=codec.RESULT.load(game.result),
        )

    @property
    def is_damaged(self) -> bool:
        """Whether some row of a dealt game cannot be read."""
        try:
            for hand in self.hands:
                _ = hand.plan and codec.MOVES.load(hand.plan)
            _ = self.game.pauses and codec.PAUSES.load(self.game.pauses)
            return self.dealt and self.state.seats != len(self.seats)
        except (ValueError, TypeError, LookupError, AssertionError):
            return True

    @property
    def calling_person(self) -> Player | None:
        """The person whom the game is waiting for, if it is waiting for one."""
        if self.game.status != GameStatus.ACTIVE or self.game.caller is None or self.game.bots_finish:
            return None
        seat = self.seats[self.game.caller]
        return self.people[seat.player_id] if seat.player_id and seat.person_is_playing else None

    @property
    def seated(self) -> list[Player]:
        return [self.people[seat.player_id] for seat in self.seats if seat.player_id]

    @property
    def hand_counts(self) -> list[int]:
        return [len(self.hands[each.number].cards) if self.dealt else 0 for each in self.seats]

    @property
    def has_strangers(self) -> bool:
        return not all(self.know(one.id, other.id) for one, other in combinations(self.seated, 2))

    def pictures(self) -> list[Avatar]:
        """Return a different picture for each seat.

        People keep their avatars, and then bots keep the ones chosen for them. If several seats want one picture, the
        first has it, and the others get pictures that nobody here wants.
        """
        wanted = [self.people[seat.player_id].avatar if seat.player_id else seat.picture for seat in self.seats]
        holders: dict[str, int] = {}
        for at in sorted(range(len(wanted)), key=lambda at: self.seats[at].player_id is None):
            holders.setdefault(wanted[at], at)
        spare = (each for each in Avatar if each not in wanted)
        return [Avatar(each) if each and holders[each] == at else next(spare) for at, each in enumerate(wanted)]

    def revision_for(self, seat: Seat | None) -> int:
        """Return the game's revision for this seat, which counts the changes that its player can see.

        `games.lists.home.REVISION` is the same sum in SQL.
        """
        private = self.hands[seat.number].private_changes if seat and self.dealt else 0
        return self.game.version + self.game.public_changes + private

    def know(self, one: UUID | None, other: UUID) -> bool:
        return one == other or frozenset((one, other)) in self.known_pairs

    def sees_name(self, reader_id: UUID, other: UUID) -> bool:
        """Return whether a player at this table sees another's typed name, as `contact.names_seen_by` decides."""
        return reader_id == other or (self.know(reader_id, other) and (reader_id, other) not in self.hidden_names)

    def add_person(self, player: Player) -> None:
        """Add a newcomer to the people. The names are right only for the newcomer until the table is loaded again."""
        if named := {key for key, each in self.people.items() if each.named_by_id}:
            self.hidden_names |= {(player.id, each) for each in named - contact.names_seen_by(player.id, named)}
        self.known_pairs |= {frozenset((player.id, each)) for each in contact.known_to(player.id, list(self.people))}
        self.people[player.id] = player

    def find_seat(self, player_id: UUID) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def seat_of(self, player_id: UUID) -> Seat:
        """Return a player's seat. If they have none, raise the same NotFound as for a game that does not exist."""
        if seat := self.find_seat(player_id):
            return seat
        raise no_such_game()


def no_such_game() -> NotFound:
    return NotFound("There is no such game.", reason=Reason.GAME_NOT_FOUND)


def load(game_id: UUID) -> Table:
    if found := load_many([game_id]):
        return found[0]
    raise no_such_game()


def load_for(actor: Actor, game_id: str | UUID) -> tuple[Table, Seat]:
    table = load(ids.parse(game_id, "game"))
    return table, table.seat_of(actor.player_id)


def load_many(game_ids: Sequence[UUID]) -> list[Table]:
    """Read these games in one statement, and return those that exist in the order asked for."""
    if not game_ids:
        return []
    budget.spend(_PRICE_OF_A_TABLE * len(game_ids))
    db = sql.database()
    statement = f"SELECT {COLUMNS} FROM {JOINS} WHERE g.id IN ({', '.join(['%s'] * len(game_ids))})"
    rows = sorted(sql.run(db, statement, [game_id.hex for game_id in game_ids]), key=lambda row: row[0])
    found = {table.game.id: table for table in (build(db, list(of)) for _, of in groupby(rows, lambda row: row[0]))}
    return [found[game_id] for game_id in game_ids if game_id in found]


def load_undamaged(game_ids: Sequence[UUID]) -> list[Table]:
    """Load games for a list. A damaged game is logged and left out, so that the rest can still be shown."""
    found = []
    for table in load_many(game_ids):
        if table.is_damaged:
            logger.error("Game %s is damaged, and is left out of its players' lists", table.game.id)
        else:
            found.append(table)
    return found


def build(db: BaseDatabaseWrapper, rows: Sequence[sql.Row]) -> Table:
    """Build a `Table` from one game's rows, which must have been selected with COLUMNS."""
    table = Table(_GAME.read(db, rows[0]), deck=_DECK.read(db, rows[0]) if _DECK.present(rows[0]) else None)
    seated = [(_SEAT.read(db, row), row) for row in rows if _SEAT.present(row)]
    for seat, row in sorted(seated, key=lambda pair: pair[0].number):
        table.seats.append(seat)
        if _HAND.present(row):
            table.hands.append(_HAND.read(db, row))
        if seat.player_id:
            table.people[seat.player_id] = _PLAYER.read(db, row)
            known = (each for each in table.seats if (row[_PLAYER.end] or 0) >> each.number & 1)
            table.known_pairs.update(frozenset((seat.player_id, each.player_id)) for each in known)
            if blockers := row[_PLAYER.end + 1]:
                table.hidden_names.update(
                    (each.player_id, seat.player_id) for each, _ in seated if blockers >> each.number & 1
                )
    return table
