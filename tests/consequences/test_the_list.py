"""No destructive action of the web app or the public pages is missing from the list."""

import re

import pytest
from django.urls import URLPattern, get_resolver

from ohno_service.api.graphql.operations import CORE_SCHEMA
from tests.consequences import listed
from tests.support.services import ROOT

pytestmark = pytest.mark.once

WEB = ROOT / "ohno_service/web/static/web"
SOURCE = {
    str(path.relative_to(WEB)): path.read_text()
    for path in WEB.rglob("*.js")
    if path.parent.name not in ("vendor", "locale")
}
WRITES = set(CORE_SCHEMA.mutation_type.fields)
# The client library's own methods that send a destructive write.
THROUGH_THE_LIBRARY = {"deleteAccount": "deleteMe"}
SENT = {(each.write, each.file) for each in listed.WEB.values()} | set(listed.ELSEWHERE)


def destructive_writes(source):
    names = {THROUGH_THE_LIBRARY.get(name, name) for name in re.findall(r'(?:\bapi\.|\bohno\.|")(\w+)', source)}
    return names & WRITES - listed.HARMLESS


def test_every_write_of_the_api_is_known_to_be_destructive_or_harmless():
    destructive = {write for write, _ in SENT} | listed.NOT_IN_THE_WEB_APP

    assert destructive ^ listed.HARMLESS == WRITES


def test_every_destructive_write_that_the_web_app_sends_is_listed_with_its_file():
    assert {(write, file) for file, source in SOURCE.items() for write in destructive_writes(source)} == SENT


def test_the_search_finds_a_write_however_it_is_sent():
    planted = 'api.deleteGroup({}); session.change("resign"); ohno.deleteAccount(); api.nudge({})'

    assert destructive_writes(planted) == {"deleteGroup", "resign", "deleteMe"}


def test_every_public_page_with_a_form_is_listed():
    forms = {
        path.name
        for package in ("ohno_service", "players", "games")
        for path in (ROOT / package).rglob("*.html")
        if "dashboard" not in path.parts and re.search(r"<form[^>]*post", path.read_text(), re.IGNORECASE)
    }
    routes = {each.name for each in get_resolver().url_patterns if isinstance(each, URLPattern)}

    assert forms == {f"{name.replace('-', '_')}.html" for name in listed.PAGES}
    assert routes >= listed.PAGES
