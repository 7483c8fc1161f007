"""Seating and unseating players in a locked lobby, and dealing its cards."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from random import SystemRandom
from uuid import UUID

from games.engine import deal, events, packs, rules
from games.engine.cards import Card
from games.engine.deal import Shuffle
from games.engine.events import BotLevel, CancelReason
from games.lobby import bot_pictures
from games.models import Deck, Game, GameStatus, Hand, PlayedBy, Seat, codec
from games.models.game import NEWEST_TERMS
from games.selectors.tables import Table
from games.watching import news as watch_news
from games.writes import store, studio_events, timers
from ohno_service.base import ids
from ohno_service.base.errors import GameFull, GameNotActive
from ohno_service.base.reasons import Reason
from ohno_service.updates import change_records
from players.accounts.models import Player
from players.social.services import acquaintances


def require_waiting(table: Table, now: datetime) -> None:
    game = table.game
    if game.status == GameStatus.ACTIVE:
        raise GameNotActive("This game has already been dealt.", reason=Reason.ALREADY_DEALT)
    if game.status != GameStatus.WAITING or (game.expires_at and game.expires_at <= now):
        raise GameNotActive("This game is over, or its lobby has expired.", reason=Reason.GAME_OVER)


def require_free_seat(table: Table, now: datetime) -> None:
    if table.game.status != GameStatus.ACTIVE:
        require_waiting(table, now)
    if len(table.seats) >= table.game.seat_count:
        raise GameFull()


def seat_person(table: Table, player: Player, *, now: datetime) -> None:
    acquaintances.introduce_relatives(player, table.seated)
    table.add_person(player)
    table.seats.append(Seat.objects.create(game=table.game, number=len(table.seats), player=player))
    bot_pictures.choose(table)
    store.append(table, PlayedBy.PLAYER, [events.Joined(str(player.id), None)], now=now)


def seat_bot(table: Table, level: BotLevel, *, now: datetime) -> None:
    table.seats.append(Seat.objects.create(game=table.game, number=len(table.seats), bot=level.value))
    bot_pictures.choose(table)
    store.append(table, PlayedBy.SYSTEM, [events.Joined(None, level)], now=now)


def unseat(table: Table, seat: Seat, by: PlayedBy, *, now: datetime) -> None:
    """Take a seat out of a lobby. The lobby is cancelled when its host or its last person goes."""
    if seat.player_id == table.game.host_id:
        store.append(table, by, [store.cancel(table, CancelReason.HOST_LEFT, now=now)], now=now)
        return
    _renumber(table, [other for other in table.seats if other is not seat])
    if seat.player_id and not table.people[seat.player_id].deleted_at:
        change_records.note(change_records.Kind.GAME, table.game.id, [seat.player_id], now=now)
    happened: list[events.Event] = [events.Left(str(seat.player_id or seat.id))]
    if not any(other.player_id for other in table.seats):
        happened.append(store.cancel(table, CancelReason.NOBODY_LEFT, now=now))
    store.append(table, by, happened, now=now)


def deal_if_full(table: Table, *, now: datetime) -> None:
    if table.game.auto_start and len(table.seats) == table.game.seat_count:
        deal_cards(table, usual_order(table), PlayedBy.SYSTEM, now=now)


def usual_order(table: Table) -> list[Seat]:
    """Return the seats in playing order: the oldest player first, then those of unknown age, then bots.

    Ties keep the order of joining. Among strangers the people are shuffled instead, so that no age is revealed.
    """
    if table.origin.is_for_strangers or table.has_strangers:  # At random, so that no age is given away.
        return sorted(SystemRandom().sample(table.seats, len(table.seats)), key=lambda seat: seat.player_id is None)
    years = dict(Player.objects.filter(id__in=list(table.people)).values_list("id", "birth_year"))

    def rank(seat: Seat) -> tuple[bool, bool, int]:
        year = years[seat.player_id] if seat.player_id else None
        return seat.player_id is None, year is None, year or 0

    return sorted(table.seats, key=rank)


def in_order(table: Table, player_ids: Sequence[UUID]) -> list[Seat]:
    return [*(table.seat_of(player_id) for player_id in player_ids), *(seat for seat in table.seats if seat.bot)]


def keep_shuffle(table: Table, shuffle: Shuffle) -> None:
    table.deck = Deck.objects.create(
        game=table.game,
        cards=codec.CARDS.dump(shuffle.deck),
        tie_break_cards=codec.CARDS.dump(shuffle.tie_break_deck),
        salt=shuffle.salt,
    )


def deal_cards(table: Table, seats: list[Seat], by: PlayedBy, *, now: datetime) -> None:
    game = table.game
    order, house_rules = tuple(seat.number for seat in seats), codec.RULES.load(game.rules)
    game.rules_version, game.terms = rules.newest_version(), NEWEST_TERMS
    _shuffle(table, packs.pack(len(seats), house_rules, game.rules_version))
    step = deal.deal(table.shuffle, len(seats), house_rules, game.rules_version, order)

    for seat, sets in zip(seats, step.state.sets, strict=True):
        seat.sets = codec.SETS.dump(sets)
    if seats == table.seats:
        table.changed_seats.update(order)
    else:
        _renumber(table, seats)
    table.hands = Hand.objects.bulk_create(
        Hand(seat=seat, game=game, cards=codec.CARDS.dump(cards), seen_version=game.version)
        for seat, cards in zip(seats, step.state.hands, strict=True)
    )
    game.status, game.dealt_at, game.seat_count = GameStatus.ACTIVE.value, now, len(seats)
    game.commitment, game.caller, game.pile_count = table.shuffle.commitment, 0, len(step.state.pile)
    store.append(table, by, step.events, now=now)
    timers.restart(table, now=now)
    studio_events.started(game, table.seats, now=now)
    watch_news.of_game(game, table.seated, now=now)


def _shuffle(table: Table, pack: tuple[Card, ...]) -> None:
    """Store the shuffle to deal from, unless a sandbox game already has one of this pack.

    A sandbox's deck was chosen for a full table. If a quick game starts with fewer, the kinds that its pack lacks are
    taken out, and the other cards keep their order.
    """
    if table.deck is None:
        keep_shuffle(table, deal.shuffle(SystemRandom(), pack))
    elif len((chosen := table.shuffle).deck) != len(pack):
        table.deck.delete()
        keep_shuffle(table, replace(chosen, deck=tuple(card for card in chosen.deck if card in pack)))


def _renumber(table: Table, seats: list[Seat]) -> None:
    """Replace a lobby's seat rows with these seats, numbered in this order.

    The rows are deleted and inserted again, because the unique constraint forbids swapping numbers. That is safe before
    the deal, when no row refers to a seat.
    """
    Seat.objects.filter(game=table.game).delete()
    for number, seat in enumerate(seats):
        seat.number = number
    table.seats = Seat.objects.bulk_create(seats)


def new_invite_code() -> str:
    while Game.objects.filter(invite_code=(code := ids.new_code())).exists():
        pass
    return code
