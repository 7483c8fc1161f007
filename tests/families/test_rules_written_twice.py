"""The rules about minors and families exist both in Python and as queries. These tests compare the two forms."""

from itertools import product

import pytest

from players import contact
from players.families import guardians
from players.families.models import Consent, ConsentKind
from tests.support import rows

pytestmark = pytest.mark.django_db


def names(players):
    return {each.display_name for each in players}


@pytest.fixture
def of_every_age(clock):
    """A child and a non-child for each pair of birth years around the age of consent, or unknown."""
    last_young = clock.now.year - contact.AGE_OF_CONSENT
    years = (None, last_young - 1, last_young, last_young + 1)
    return [
        rows.player(f"{is_child} {year} {latest}", is_child=is_child, birth_year=year, latest_birth_year=latest)
        for is_child, year, latest in product((False, True), years, years)
    ]


def test_the_query_for_minors_finds_those_who_are_minors(clock, of_every_age):
    expected = names(each for each in of_every_age if contact.is_minor(each, now=clock.now))

    assert names(contact.minors(now=clock.now)) == expected
    assert len(of_every_age) - len(expected) == 4


def test_the_query_for_public_lists_finds_those_who_may_be_listed(clock, of_every_age):
    everyone = [*of_every_age, rows.deleted_player("deleted")]
    for kind, withdrawn_at in product(ConsentKind, (None, clock.now)):
        everyone.append(rows.player(f"{kind} {'withdrawn' if withdrawn_at else 'given'}", is_child=True))
        Consent.objects.create(child=everyone[-1], kind=kind.value, given_at=clock.now, withdrawn_at=withdrawn_at)

    expected = names(each for each in everyone if contact.may_be_listed(each, now=clock.now))

    assert names(contact.listable(now=clock.now)) == expected
    assert "PUBLIC_LISTS given" in expected and len(expected) == 5


def test_players_with_no_other_ties_know_exactly_their_family():
    mum, dad, stranger = rows.player("Mum"), rows.player("Dad"), rows.player("Stranger")
    shared, hers, his = rows.child("Shared", mum, dad), rows.child("Hers", mum), rows.child("His", dad)
    others = [stranger, rows.player("Pupil", is_child=True), rows.deleted_player("Gone"), rows.deleted_player("Too")]
    everyone = {each.id: each for each in (mum, dad, shared, hers, his, *others)}

    for player in everyone.values():
        known = contact.known_to(player.id, everyone)
        assert names(map(everyone.get, known)) == names(map(everyone.get, guardians.family_ids(player)))
    assert guardians.family_ids(shared) == {shared.id, mum.id, dad.id, hers.id}
