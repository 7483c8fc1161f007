"""The deletion page in a real browser."""

import pytest

from tests.support.browser import PHONE
from tests.support.clients import Person
from tests.support.families import adult, child_of, code_for
from tests.support.traces import tables_holding

pytestmark = [pytest.mark.main_story, pytest.mark.once, pytest.mark.browser]


def test_a_parent_deletes_the_family_on_a_phone_after_one_slip(open_page, live_server):
    child_of(adult(Person("rest"), "Zebedee"), "Wilhelmina")
    page = open_page(live_server.url, **PHONE)
    page.goto("/delete-account")

    page.get_by_label("email address").fill("Zebedee@example.com")
    page.get_by_role("button", name="Mail me a code").click()
    page.get_by_label("The code").fill("1234")
    page.get_by_role("button", name="Show what will be deleted").click()
    assert "wrong" in page.get_by_role("alert").inner_text()
    page.get_by_label("The code").fill(code_for("zebedee@example.com"))
    page.get_by_role("button", name="Show what will be deleted").click()
    assert "Zebedee, Wilhelmina" in page.get_by_role("listitem").inner_text()
    page.get_by_role("button", name="Delete my account").click()

    assert "has been deleted" in page.get_by_role("status").inner_text()
    assert tables_holding("Zebedee", "Wilhelmina") == []
