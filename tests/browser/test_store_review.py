"""A store's reviewer in the web app."""

import pytest
from playwright.sync_api import expect

from tests.support.studio import prepare_review

pytestmark = [pytest.mark.browser, pytest.mark.once]


def test_a_reviewer_finds_the_links_and_a_family_behind_their_code(phone, server):
    code, reviewer = prepare_review(server), phone()
    page = reviewer.page
    links = page.get_by_role("navigation", name="About this service").get_by_role("link")
    expect(links).to_have_text(["Privacy", "Support"])
    expect(links.first).to_have_attribute("href", "https://example.com/privacy")

    reviewer.visit("pair")
    page.get_by_label("Pairing code").fill(code)
    page.get_by_role("button", name="Pair this device").click()

    expect(page.get_by_text("Demo Robin").first).to_be_visible()
    reviewer.visit("family")
    expect(page.get_by_role("link", name="Manage Demo Sam")).to_be_visible()
    reviewer.visit("settings")
    expect(links).to_have_count(2)
