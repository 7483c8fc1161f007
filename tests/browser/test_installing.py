"""The web app as an installed app: its policy, its manifest, its offline copy and its pushes."""

import base64
import json
import os

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect

from tests.support.services import wait_for
from tests.support.tables import ask, play

pytestmark = [pytest.mark.browser, pytest.mark.once]

# In place of the browser's push service, which is out of reach.
PUSH_SERVICE = """PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  window.subscribedWith = [...applicationServerKey];
  return { toJSON: () => (%s) };
}; 0"""
# Chromium forgets a notification if it is asked for the list while that one is on its way.
NOTE_WHAT_IS_SHOWN = """const show = registration.showNotification.bind(registration);
registration.showNotification = (title, options) => show(title, options).then(() => (self.shown = title)); 0"""
TAP_THE_NOTIFICATION = """registration.getNotifications().then(([notification]) =>
  dispatchEvent(new NotificationEvent("notificationclick", { notification })))"""
SHOW_AN_ALERT = """async (data) => {
  window.badge = 1;
  navigator.setAppBadge = async (count) => (window.badge = count);
  await (await navigator.serviceWorker.ready).showNotification("It's your turn", { data });
}"""
COUNT_THE_ALERTS = "navigator.serviceWorker.ready.then((worker) => worker.getNotifications()).then((all) => all.length)"


def installed(phone):
    wait_for(lambda: phone.page.evaluate("Boolean(navigator.serviceWorker.controller)"), what="the service worker")
    return phone


def test_the_policy_allows_nothing_inline_and_no_other_origin(api):
    policy = api.send("GET", "/").headers["Content-Security-Policy"]

    assert policy.startswith("default-src 'none'")
    assert [word for word in ("unsafe", "*", "http", "data:") if word in policy] == []


def test_chromium_finds_the_app_installable(phone):
    page = installed(phone()).page
    browser = page.context.new_cdp_session(page)

    errors = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]

    assert {error["errorId"] for error in errors} <= {"in-incognito"}  # As every Playwright context is.
    assert browser.send("Page.getAppManifest")["errors"] == []


@pytest.mark.main_story
def test_the_app_opens_with_the_server_down_and_fills_in_when_it_is_back(phone, server, ann, game):
    home = installed(phone(ann))

    server.kill()
    try:
        home.page.reload()
        home.sees("Reconnecting")
    finally:
        server.start().wait()

    expect(home.page.locator(".game-row")).to_contain_text(["Bob"])


def test_screens_that_load_later_open_with_the_server_down_after_a_first_visit(phone, server, ann):
    home = installed(phone(ann))
    headings = {"how-to-play": "How to play", "settings": "Settings", "inbox": "Inbox", "sign-in": "Sign in"}

    server.kill()
    try:
        home.page.reload()
        for place, heading in headings.items():
            expect(home.visit(place).page.locator("h1")).to_have_text(heading)
    finally:
        server.start().wait()


def test_turning_alerts_on_subscribes_with_the_servers_key(phone, api, ann):
    key = (
        ec.generate_private_key(ec.SECP256R1()).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )
    keys = {"p256dh": base64.urlsafe_b64encode(key).decode(), "auth": base64.urlsafe_b64encode(os.urandom(16)).decode()}
    settings = installed(phone(ann, permissions=["notifications"]))
    settings.page.evaluate(PUSH_SERVICE % json.dumps({"endpoint": "https://fcm.googleapis.com/wp/1", "keys": keys}))

    settings.tap("Settings")
    settings.page.get_by_role("switch", name="Tell me when it’s my turn").click()

    assert wait_for(lambda: ann.get_push_address()["channel"], what="the address") == "WEB_PUSH"
    servers = base64.urlsafe_b64decode(api.get_web_push_key()["public_key"] + "==")
    assert bytes(settings.page.evaluate("subscribedWith")) == servers


@pytest.mark.main_story
def test_a_push_is_shown_and_a_tap_on_it_opens_the_game(phone, server, ann, game):
    home = installed(phone(ann, permissions=["notifications"]))
    browser, registrations = home.page.context.new_cdp_session(home.page), []
    browser.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    browser.send("ServiceWorker.enable")
    wait_for(lambda: home.page.evaluate("true") and registrations, what="the registration")
    push = {"title": "It's your turn", "data": {"game_id": game["id"], "player_id": ann.id}}
    (worker,) = home.page.context.service_workers
    worker.evaluate(NOTE_WHAT_IS_SHOWN)

    address = {"origin": server.url, "registrationId": registrations[0]["registrationId"]}
    browser.send("ServiceWorker.deliverPushMessage", {**address, "data": json.dumps(push)})

    assert wait_for(lambda: worker.evaluate("self.shown"), what="the notification") == "It's your turn"
    worker.evaluate(TAP_THE_NOTIFICATION)
    home.sees("Your turn! Tap a card")


def test_playing_the_turn_takes_its_alert_down_and_clears_the_badge(phone, ann, bob, game):
    play(ann, game, ask(1, "bear"))
    table = installed(phone(bob, permissions=["notifications"]))
    (entry,) = (each for each in bob.list_notifications()["items"] if each["kind"] == "YOUR_TURN")
    data = {"game_id": game["id"], "player_id": bob.id, "notification_id": entry["id"]}
    table.page.evaluate(SHOW_AN_ALERT, data)
    table.visit(f"games/{game['id']}").tap("Let’s play")

    table.ask("zebra", "Ann")

    table.until("window.badge === 0")
    wait_for(lambda: table.page.evaluate(COUNT_THE_ALERTS) == 0, what="the alert to go")
