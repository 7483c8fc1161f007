"""A phone with the web app open, used through what a person can see and tap."""

import json
import re
import time
from functools import cached_property

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.services import wait_for


def starting_with(**kept):
    """A script that fills the app's storage on a first visit, and leaves later visits alone."""
    fill = "".join(
        f"localStorage['ohno.{name}'] = {json.dumps(json.dumps(each))};" for name, each in kept.items() if each
    )
    return f"if (!localStorage.filled) {{ localStorage.filled = 1; {fill} }}"


def profile_of(person, *others):
    """The first is the current one."""
    profiles = [{"id": each.id, "token": each.token, **_about(each)} for each in (person, *others)]
    return {"all": profiles, "currentId": person.id}


def _about(person):
    me, account = person.get_me(), person.get_account()
    kind = {"isChild": account["is_child"], "isMinor": account["is_minor"], "isGuest": account["is_guest"]}
    return {"displayName": me["display_name"], "avatar": me["avatar"], **kind}


# The routes that the client library calls.
API = re.compile("/(graphql|api/v1/.*)$")


class Phone:
    def __init__(self, page):
        self.page, self._stamp = page, 0
        self.ready = page.locator("main.table.ready")
        self.over = page.get_by_role("heading", name="Game over")

    def visit(self, place):
        self.page.goto(f"/#/{place}")
        return self

    def launch_at(self, place):
        """Load the app afresh. A reload just after `visit` can overtake it, and load the address before."""
        with self.page.expect_event("load"):
            self.page.evaluate("(to) => { location.hash = `#/${to}`; setTimeout(() => location.reload()) }", place)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name))

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def type(self, label, text):
        self.page.get_by_label(label).fill(text)

    def sees(self, text):
        expect(self.page.locator("#app").get_by_text(text).first).to_be_visible()

    def switch(self, name):
        return self.page.get_by_role("switch", name=name)

    def slow_down(self, seconds=0.6):
        """Every answer of the API comes late."""
        late = f"(answer) => new Promise((resolve) => setTimeout(resolve, {seconds * 1000}, answer))"
        self.page.evaluate(f"const quick = fetch; window.fetch = (...asked) => quick(...asked).then({late}); 0")

    def go_to_the_background(self, hidden=True):
        self.page.evaluate(
            """(hidden) => {
              Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def come_back(self):
        self.go_to_the_background(False)

    def until(self, expression):
        wait_for(lambda: self.page.evaluate(expression), what=expression)

    def at_version(self, version):
        expect(self.page.locator("main.table")).to_have_attribute("data-version", str(version))

    @property
    def token(self):
        kept = json.loads(self.page.evaluate("localStorage['ohno.profiles']"))
        return next(each["token"] for each in kept["all"] if each["id"] == kept["currentId"])

    @property
    def game_id(self):
        return self.page.url.rpartition("/")[2]

    def ask(self, cards, player):
        """As in ask("2 foxes", "Bob")."""
        self.page.get_by_role("group", name="Your cards").get_by_role("button", name=cards).click()
        self.page.locator(".seat.target", has_text=player).click()

    def move(self):
        """Whatever the table offers, with a different card from move to move."""
        version = int(self.ready.get_attribute("data-version"))
        if not self.page.locator(".pile.target").count():
            usable = self.page.locator(".held:not(.idle)")
            usable.nth(version % usable.count()).click()
        # The middle of a seat may be a set that is covered already, and a tap on that is refused.
        self.page.locator(".pile.target, .seat.target .portrait").first.click()
        if self.page.locator(".opened").count():
            self.page.locator(".opened button[aria-label]").first.click()
        expect(self.page.locator(f"main.ready[data-version='{version}']")).to_have_count(0)

    def double_tap(self, element, between=lambda: None):
        """Two touches at one point, stamped 150 ms apart however long `between` takes."""
        element.scroll_into_view_if_needed()
        box = element.bounding_box()
        self.touch_twice(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, between)

    def touch_twice(self, x, y, between=lambda: None):
        self._stamp = max(self._stamp + 1, time.time())
        for delay, after in ((0, between), (0.15, lambda: None)):
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": self._stamp + delay}
                self._browser.send("Input.dispatchTouchEvent", touch)
            after()

    @cached_property
    def _browser(self):
        return self.page.context.new_cdp_session(self.page)

    def settle(self):
        """Wait until everything has been measured, and has stopped moving."""
        self.page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.evaluate(
            """Promise.allSettled(document.getAnimations()
                .filter((each) => each.effect.getTiming().iterations !== Infinity).map((each) => each.finished))"""
        )

    def serious_faults(self, **options):
        """What axe finds. The options are its own."""
        self.settle()
        return [
            f"{fault['id']}: {node['html']}"
            for fault in Axe().run(self.page, options={"resultTypes": ["violations"], **options}).response["violations"]
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]


def round_a_tablet(phone, owner, game, *players, **preferences):
    stored = {
        "companies": {game["id"]: [each.id for each in players]},
        "preferences": {"pace": "instant", **preferences},
    }
    return phone(owner, game, beside=[each for each in players if each is not owner], kept=stored)


def caller(*phones):
    """Whoever can move, once someone can. None when all of them see the result."""

    def found():
        able = [phone for phone in phones if phone.ready.count()]
        return able or (all(phone.over.count() for phone in phones) and [None])

    return wait_for(found, what="a turn or the result")[0]


def play_to_the_end(*phones):
    while phone := caller(*phones):
        phone.move()
