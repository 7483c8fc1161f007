"""Made-up and suggested names, in every language."""

from uuid import UUID

import pytest

from games.engine.cards import Card
from ohno_service.base import ids, text
from players.accounts.models import Avatar
from players.names import generated, word_lists
from players.notifications import words
from tests.accounts.test_languages import speaking
from tests.families.test_contact import all_that_is_seen_by, names_at
from tests.support.clients import Person
from tests.support.families import child_of, sign_in
from tests.support.people import consent, matched

NAMES, SUGGESTED = word_lists.BY_LANGUAGE, word_lists.SUGGESTED
DIGESTS = {"en": "34f5b201", "de": "9d73523d", "es": "f1aa8ed0", "fr": "917827df"}


@pytest.mark.once
def test_each_language_has_its_own_names_and_no_change_renames_a_player():
    assert set(NAMES) == words.LANGUAGES
    assert all(len(set(each)) == 256 and all(text.clean_name(name) == name for name in each) for each in NAMES.values())
    assert {language: ids.digest(" ".join(each))[:8] for language, each in NAMES.items()} == DIGESTS


@pytest.mark.once
def test_an_adjective_agrees_with_its_animal():
    assert {"Mutiger Fuchs", "Mutige Eule", "Mutiges Zebra"} < set(NAMES["de"])
    assert {"Zorro Saltarín", "Rana Saltarina", "Cebra Feliz"} < set(NAMES["es"])
    assert {"Renard Curieux", "Loutre Curieuse", "Girafe Calme"} < set(NAMES["fr"])


@pytest.mark.once
def test_no_suggested_name_can_be_taken_for_a_card_or_a_picture():
    def words_in(names):
        return {word for name in names for word in name.upper().split()}

    assert set(SUGGESTED) == words.LANGUAGES
    assert not words_in(SUGGESTED["en"]) & {*Card, *Avatar}
    for language, names in SUGGESTED.items():
        animals = words_in(name.split()[language in ("en", "de")] for name in NAMES[language])
        assert len(animals) == 16 and not animals & words_in(names)
        assert all(text.clean_name(name) == name and word_lists.holds(name) for name in names)


def test_a_child_may_still_take_a_name_that_an_app_was_offered_by_an_earlier_release(kit):
    assert kit.update_me(display_name="Clever Owl")["name_is_made_up"]


def test_suggestions_follow_the_header_or_else_the_players_language_and_a_child_may_take_any(api, kit):
    kit.update_me(language="fr-CA")
    askers = {"es": speaking("es-MX", api), "de": speaking("de", kit), "fr": kit, "en": speaking("tlh", api)}
    for language, asker in askers.items():
        suggested = asker.get_name_suggestions()["names"]
        assert set(suggested) < set(SUGGESTED[language])
        assert kit.update_me(display_name=suggested[0])["display_name"] == suggested[0]


def test_every_new_player_is_named_in_the_language_that_they_start_with(api):
    guest = speaking("es", api).guest("Ana")
    mum = sign_in(speaking("de", api), "mum@example.com")

    assert guest.get_me()["made_up_name"] in NAMES["es"]
    assert mum.get_me()["language"] == "de"
    assert mum.get_me()["display_name"] in SUGGESTED["de"] and mum.get_me()["made_up_name"] in NAMES["de"]
    mum.update_me(language="fr")
    assert child_of(mum).get_me()["made_up_name"] in NAMES["fr"]
    assert api.guest(language="pt-BR").get_me()["made_up_name"] in NAMES["en"]


def test_every_reader_sees_the_same_made_up_name_whoever_changes_their_language(db):
    api = Person("rest")
    mum = sign_in(api.guest("Mum", language="de"), "mum@example.com")
    kit, ana = child_of(mum), api.guest("Ana", language="es")
    consent(mum, kit, "STRANGERS")
    game = kit.resign(matched(kit, ana))
    ana.rematch(game)
    kits, anas = generated.made_up(UUID(kit.id), "de"), generated.made_up(UUID(ana.id), "es")

    kit.update_me(language="fr")
    ana.update_me(language="en")

    assert (kit.get_me()["made_up_name"], ana.get_me()["made_up_name"]) == (kits, anas)
    assert (names_at(kit, game), names_at(ana, game)) == ({"Kit", anas}, {"Ana", kits})
    assert {each["actor"]["display_name"] for each in kit.list_notifications()["items"] if each["actor"]} == {anas}
    assert generated.made_up(UUID(ana.id)) not in all_that_is_seen_by(kit)
