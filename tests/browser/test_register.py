"""A teacher answers the questions about her class list."""

import pytest
from playwright.sync_api import expect

from tests.support.groups import group_of

pytestmark = [pytest.mark.browser, pytest.mark.once]

LIST = "Paste or type the class list"


@pytest.fixture
def school(mum):
    return group_of(mum)


def pupils(mum, school):
    return [each["player"]["display_name"] for each in mum.list_login_cards(group_id=school["id"])["items"]]


def test_she_taps_the_columns_unticks_a_row_and_corrects_a_name(phone, mum, school):
    mum.add_pupils(group_id=school["id"], names=["Ben Fox"])
    teacher = phone(mum).visit(f"groups/{school['id']}/pupils")
    teacher.type(LIST, "Oak\tLee\tAnn\tno nuts\nOak\tHill\tJo\t\nOak\tFox\tBen\t\nOak\tDay\t<b>Cy\t")
    teacher.sees("Which columns hold the names?")
    expect(teacher.button("Add 4 pupils")).to_be_disabled()

    teacher.tap("Column 1", "Column 2", "Column 3", "Column 2")
    expect(teacher.page.get_by_label("Name on line 1")).to_have_value("Ann Lee")
    teacher.page.get_by_label("Add line 2").uncheck()
    teacher.type("Name on line 4", "Cyrus Day")
    teacher.sees("Already in the group")
    assert teacher.serious_faults() == []
    teacher.double_tap(teacher.button("Add 3 pupils"))

    teacher.sees("Print")
    assert pupils(mum, school) == ["Ben Fox", "Ann Lee", "Ben Fox 2", "Cyrus Day"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [("Name\nAbbott, Olivia", "The names below are right"), ("Abbott\tOlivia", "Swap first and last names")],
)
def test_she_says_which_name_comes_first(phone, mum, school, text, answer):
    teacher = phone(mum).visit(f"groups/{school['id']}/pupils")
    teacher.type(LIST, text)
    teacher.sees("Does each name begin with the first name?")

    teacher.tap(answer, "Add 1 pupil")

    teacher.sees("Print")
    assert pupils(mum, school) == ["Olivia Abbott"]
