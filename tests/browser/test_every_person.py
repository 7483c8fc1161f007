"""Every screen works for everyone who is led to it: nothing that the app offers is refused."""

import re

import pytest
from playwright.sync_api import expect

from ohno_service.web.app import FOLDER
from tests.browser import town as towns
from tests.browser.crawling import Crawler
from tests.browser.phones import profile_of, starting_with
from tests.support.browser import PHONE
from tests.support.tables import start

pytestmark = [pytest.mark.browser, pytest.mark.once]

# The messages that tell of no fault. The test's browser says no to alerts.
NEWS = [
    "Saved.",
    "Link copied.",
    "Copy the link that is selected.",
    "You cheered: .*",
    ".* has been nudged.",
    ".* has more time.",
    "Friend request sent.",
    "Now ask your grown-up to say yes.",
    "You are friends.",
    "Reported. Thank you.",
    "It stays off, because of a no from .*",
    "Alerts are blocked. .*",
]
# The refusals by which a screen finds something out, for anyone and for one kind of person.
NOT_BLOCKABLE = ".*: MayBlock was refused: (THAT_IS_YOUR_CHILD|THAT_IS_YOUR_PARENT|NOT_FOR_PUPILS)"
EXPECTED = {
    "wrong service": ".* was refused: UNKNOWN_TOKEN",
    "suspended": "(the start: .*|.*: /api/v1/sync|#/(sign-in|pair).*: Guest) was refused: SUSPENDED",
    # A friend's code looks like a group's, and a child may not look up a group.
    "child": "#/join-group/.*: (addFriend was refused: WRONG_FRIEND_CODE|It said: Nobody has that friend code.)",
}
# Presses make invitations, and may then end them. The inbox still leads to one that has ended.
CALLED_OFF = re.compile(
    ".*, on #/invitations/.*: (It said: That table is no longer open to you.|gameSince was refused: GAME_NOT_FOUND)"
)


def routes():
    """Return each word of an address by which the app chooses a screen."""
    source = "".join((FOLDER / name).read_text() for name in ("main.js", "groups/screens.js"))
    listed = re.findall(r'^  \["([a-z-]+)", \w+\],', source, re.MULTILINE)
    compared = re.findall(r'(?:screen|part) === "([a-z-]+)"', source)
    of_a_group = re.findall(r"(\w+):", re.search(r"OF_A_GROUP = \{(.*?)\}", source, re.DOTALL)[1])
    return {*listed, *compared, *of_a_group}


@pytest.fixture
def town(api, server):
    return towns.build(api, server.data_folder)


@pytest.fixture
def devices(town, api):
    """What each kind of person has stored on their phone. The first two have screens of their own."""
    lost = profile_of(api.guest("Ann"))
    lost["all"][0]["token"] = "ohno_given_by_another_service"
    return {"newcomer": None, "wrong service": lost} | {kind: profile_of(each) for kind, each in town.people.items()}


@pytest.fixture
def page_of(devices, open_page, server):
    def page_of(kind):
        page = open_page(server.url, **PHONE, service_workers="block", reduced_motion="reduce")
        page.add_init_script(starting_with(preferences={"pace": "instant"}, profiles=devices[kind]))
        return page

    return page_of


def unexpected(kind, crawler):
    expected = re.compile(f".*: It said: ({'|'.join(NEWS)})|{NOT_BLOCKABLE}|{EXPECTED.get(kind, '')}")
    return [f"{kind}, on {fault}" for fault in sorted(crawler.faults) if not expected.fullmatch(fault)]


@pytest.mark.main_story
@pytest.mark.timeout(600)
def test_every_link_that_anyone_is_offered_leads_to_a_working_screen(town, devices, page_of):
    faults, reached = [], set()
    for kind in devices:
        with page_of(kind) as page:
            crawler = Crawler(page, town)
            crawler.follow_links()
        faults += unexpected(kind, crawler)
        reached |= crawler.reached

    assert not faults, "\n".join(faults)
    assert routes() - reached == set()


@pytest.mark.full
@pytest.mark.timeout(1200)
def test_no_button_that_anyone_is_offered_is_refused(town, page_of):
    faults, pressed = [], 0
    for kind in town.people:
        with page_of(kind) as page:
            crawler = Crawler(page, town)
            crawler.follow_links()
            crawler.press_buttons()
        faults += [fault for fault in unexpected(kind, crawler) if not CALLED_OFF.fullmatch(fault)]
        pressed += len(crawler.pressed)

    assert not faults, "\n".join(faults)
    assert pressed > 900


@pytest.mark.full
@pytest.mark.parametrize("kind", ["child", "pupil"])
def test_following_links_finds_a_group_page_that_asks_for_what_a_child_may_not_read(town, page_of, kind):
    source = (FOLDER / "groups/reading.js").read_text()
    spoilt = source.replace("? GROUP : WITH_CHILDREN", "? WITH_CHILDREN : WITH_CHILDREN")
    page = page_of(kind)
    page.route("**/groups/reading.js", lambda route: route.fulfill(body=spoilt, content_type="text/javascript"))

    crawler = Crawler(page, town)
    crawler.follow_links()

    for place in ("groups", "seasons"):
        assert f"{kind}, on #/{place}/ID: It said: Ask your grown-up to do that." in unexpected(kind, crawler)


def test_a_parent_and_their_child_are_not_offered_a_block_of_each_other(phone, mum, kit, bob):
    game = start(mum, kit, bob)
    for person, other in ((mum, "Kit"), (kit, "Mum")):
        mine = phone(person, game)
        for name, offered in ((other, 0), ("Bob", 1)):
            mine.tap("Game menu")
            with mine.page.expect_response(lambda answer: "MayBlock" in (answer.request.post_data or "")):
                mine.page.locator("dialog .person", has_text=name).get_by_role("button").click()
            expect(mine.button(f"Block {name}")).to_have_count(offered)
            mine.tap("Close")
