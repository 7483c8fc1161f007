"""Any order of joins, moves, retries, plans, time passing, resignations, seasons and deletions keeps the promises."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    invariant,
    precondition,
    rule,
)

from games.engine.cards import KINDS
from games.engine.events import BotLevel
from games.engine.moves import ask
from games.engine.rules import Rules
from games.history import records
from games.lists import selectors as list_selectors
from games.lobby import services as lobby
from games.lobby.setups import Setup
from games.models import UNFINISHED, Action, Game, GameStatus, Seat
from games.play import absences, plans
from games.play import services as play
from games.selectors import tables
from ohno_service.base import errors, ids
from ohno_service.flows import erase, groups
from ohno_service.seasons import services as seasons
from ohno_service.seasons.models import Season
from players.accounts.models import Player
from players.accounts.selectors import actors
from players.accounts.services import guests
from players.groups import services as group_services
from players.groups.models import Membership
from players.notifications.models import Notification
from tests.support import audit, machines
from tests.support.machines import Machine, anything, pick

CLOCKS = st.sampled_from([60, None])


class Service(Machine):
    def __init__(self, clock):
        super().__init__(clock)
        self.acknowledged, self.planners = [], set()
        self.people = [self.newcomer() for _ in range(3)]

    def newcomer(self):
        self.clock.jump(seconds=0.001)
        actor = actors.by_token(guests.create_guest("Guest", address="", now=self.clock.now).token)
        Player.objects.filter(id=actor.player_id).update(vouched=True)
        return actor

    def seats(self, status, **filters):
        """Each person's games, in an order that does not depend on random ids."""
        now = self.clock.now
        found = [
            (who, game) for who in self.people for game in list_selectors.games(who, status, **filters, now=now).items
        ]
        return sorted(found, key=lambda pair: pair[1].created_at)

    def attempt(self, service, *arguments, may_refuse=()):
        self.clock.jump(seconds=0.001)
        try:
            return service(*arguments, now=self.clock.now)
        except may_refuse:
            return None

    @initialize(quick=st.booleans())
    def a_game_is_running(self, quick):
        self.create(0, seats=3, bots=0, seconds=60, quick=quick)
        self.join(1, 0)
        self.join(2, 0)
        self.start_season(2, 60, None, quick=not quick)

    @rule(who=anything, seats=st.integers(2, 3), bots=st.integers(0, 1), seconds=CLOCKS, quick=st.booleans())
    def create(self, who, seats, bots, seconds, quick):
        setup = Setup(seats, seconds, (BotLevel.EASY,) * bots, Rules(quick=quick))
        self.attempt(lobby.create_game, pick(self.people, who), setup)

    @rule(which=anything)
    def start_early(self, which):
        if hosted := [(who, game) for who, game in self.seats(GameStatus.WAITING) if game.host_id == who.player_id]:
            who, game = pick(hosted, which)
            self.attempt(lobby.start_game, who, game.id, may_refuse=errors.InvalidInput)

    @rule(who=anything, which=anything)
    def join(self, who, which):
        if waiting := self.seats(GameStatus.WAITING):
            self.attempt(lobby.join_game, pick(self.people, who), pick(waiting, which)[1].invite_code)

    @rule(which=anything)
    def leave(self, which):
        if waiting := self.seats(GameStatus.WAITING):
            who, game = pick(waiting, which)
            self.attempt(lobby.leave_game, who, game.id)

    @rule(choices=st.lists(anything, min_size=1, max_size=12))
    def move(self, choices):
        for choice in choices:
            if mine := self.seats(GameStatus.ACTIVE, my_turn=True):
                who, game = pick(mine, choice)
                request = (who, game.id, pick(game.legal_moves, choice), game.version, str(len(self.acknowledged)))
                self.acknowledged.append((request, self.attempt(play.make_move, *request).action))

    @precondition(lambda self: self.acknowledged)
    @rule(which=anything)
    def retry(self, which):
        request, action = pick(self.acknowledged, which)
        assert self.attempt(play.make_move, *request).action == action
        assert (
            self.attempt(play.make_move, *request[:-1], may_refuse=(errors.StaleVersion, errors.GameNotActive)) is None
        )

    @rule(which=anything, cards=st.lists(st.sampled_from(KINDS), max_size=12))
    def plan(self, which, cards):
        if active := self.seats(GameStatus.ACTIVE):
            who, game = pick(active, which)
            self.planners.add((game.id, game.my_seat))
            pack = tables.load(game.id).state.pack
            moves = [ask((game.my_seat + 1) % game.seat_count, card) for card in cards if card in pack]
            self.attempt(plans.set_plan, who, game.id, moves, may_refuse=errors.Forbidden)

    @rule(which=anything, service=st.sampled_from([absences.resign, absences.return_to_game]))
    def resign_or_return(self, which, service):
        if active := self.seats(GameStatus.ACTIVE):
            who, game = pick(active, which)
            self.attempt(service, who, game.id, may_refuse=errors.Forbidden)

    @rule(seconds=st.sampled_from([0, 50, 61, 200, 100 * 86400]))
    def time_passes(self, seconds):
        self.clock.run(seconds=seconds)
        assert not Game.objects.filter(due_at__lte=self.clock.now).exists()
        assert not Game.objects.filter(deadline__lte=self.clock.now).exists()
        for season in Season.objects.filter(status="RUNNING"):
            assert Game.objects.filter(season_id=season.id, ended_at=None).exists(), "A season is stuck"
            assert season.round_ends_at is None or season.round_ends_at > self.clock.now

    def organiser(self):
        """Of the one group, which everyone is first let in to."""
        if not Membership.objects.filter(joined=True).exists():
            self.attempt(group_services.create, self.people[0], "Cousins")
        row = Membership.objects.get(joined=True, role="ORGANISER")
        organiser = next(each for each in self.people if each.player_id == row.player_id)
        for person in self.people:
            self.attempt(group_services.ask, person, row.group.join_code)
            self.attempt(group_services.approve, organiser, row.group_id, person.player_id)
        return organiser, row.group_id

    @rule(size=st.integers(2, 3), seconds=CLOCKS, limit=st.sampled_from([100, None]), quick=st.booleans())
    def start_season(self, size, seconds, limit, quick):
        terms = seasons.Terms(2, size, turn_seconds=seconds, round_seconds=limit, rules=Rules(quick=quick))
        self.attempt(seasons.start, *self.organiser(), terms, may_refuse=errors.InvalidInput)

    @rule(cancel=st.sampled_from([False, False, True]))
    def end_round_or_season(self, cancel):
        for season in Season.objects.filter(status="RUNNING", group__closed_at=None):
            service, more = (seasons.cancel, ()) if cancel else (seasons.end_round, (season.round,))
            self.attempt(service, self.organiser()[0], season.id, *more)

    @rule(who=anything)
    def leave_group(self, who):
        person = pick(self.people, who)
        for row in Membership.objects.filter(player=person.player_id, joined=True):
            self.attempt(groups.remove, person, row.group_id, person.player_id)

    @rule(who=anything)
    def delete(self, who):
        self.attempt(erase.delete_me, self.people.pop(who % len(self.people)))
        self.people.append(self.newcomer())

    @invariant()
    def every_acknowledged_move_is_in_the_log_once(self):
        logged = Action.objects.filter(by="PLAYER", move__isnull=False).values_list("game_id", "number", "key")
        known = [(request[1], action.number, ids.digest(request[-1])) for request, action in self.acknowledged]
        assert sorted(logged) == sorted(known)

    @invariant()
    def every_round_is_dealt_once_and_every_result_counted_once(self):
        for season in Season.objects.all():
            dealt = dict(season.sittings.exclude(game_id=None).values_list("game_id", "round"))
            assert set(Game.objects.filter(season_id=season.id).values_list("id", flat=True)) == dealt.keys()
            seats = Seat.objects.filter(game__in=dealt, player__isnull=False).select_related("game")
            assert set(Counter((dealt[seat.game_id], seat.player_id) for seat in seats).values()) <= {1}
            counted, due = season.sittings.filter(done=True).values("game_id"), Counter()
            own_moves = Action.objects.filter(game_id__in=counted, by__in=["PLAYER", "PLAN"], move__isnull=False)
            moved = set(own_moves.values_list("game_id", "seat"))
            for game in Game.objects.filter(id__in=counted).exclude(cancel_reason="CALLED_OFF"):
                played = [each for each in game.seats.all() if (game.id, each.number) in moved]
                best = {game.winner}
                if game.result and game.seats.filter(number=game.winner, bot="").exclude(id__in=[s.id for s in played]):
                    scores = {s.number: game.result["scores"][s.number] for s in played if s.status != "RESIGNED"}
                    best = {number for number, score in scores.items() if score == max(scores.values())}
                for seat in played:
                    due[seat.player_id] += 3 if seat.number in best else seat.status == "PLAYING"
            assert Counter(dict(season.entries.values_list("player", "stars"))) == due

    @invariant()
    def every_log_replays_and_every_inbox_entry_exists_once(self):
        loaded = tables.load_many(list(Game.objects.values_list("id", flat=True)))
        held = Counter(Notification.objects.filter(kind__in=audit.KINDS).values_list("game_id", "player_id", "kind"))
        for table, log in zip(loaded, records.logs_of(loaded), strict=True):
            assert records.find_fault(table, log) is None
            assert table.game.status not in UNFINISHED or any(seat.person_is_playing for seat in table.seats)
            for seat in table.seats if table.dealt else ():
                if seat.player_id and not table.people[seat.player_id].deleted_at:
                    due = Counter(audit.told([vars(action) for action in log], seat.number))
                    got = Counter({kind: held[table.game.id, seat.player_id, kind] for kind in audit.KINDS})
                    if (table.game.id, seat.number) in self.planners or table.game.bots_finish:
                        assert got.pop("YOUR_TURN") <= due.pop("YOUR_TURN", 0)
                    assert got == due


def test_the_services_keep_their_promises_in_any_order(db, clock, monkeypatch):
    machines.run(Service, clock, monkeypatch, max_examples=12, stateful_step_count=25)
