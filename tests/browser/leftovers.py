"""Reading everything that a browser holds for the web app, to look for what a player has left behind."""

from contextlib import suppress

from playwright.sync_api import Error

# Files of the release are the same for everyone, so only their addresses are read.
EVERYTHING = """async () => {
  const worker = await navigator.serviceWorker.getRegistration(), cached = [];
  for (const name of await caches.keys())
    for (const request of await (await caches.open(name)).keys()) {
      const isFile = new URL(request.url).pathname.startsWith("/app/");
      cached.push(request.url, isFile || (await (await caches.match(request)).text()));
    }
  return {
    localStorage: JSON.stringify(localStorage),
    sessionStorage: JSON.stringify(sessionStorage),
    databases: JSON.stringify(await indexedDB.databases()),
    caches: cached.join(),
    cookies: document.cookie,
    address: location.href + JSON.stringify(history.state),
    page: document.documentElement.outerHTML + [...document.querySelectorAll("input")].map(({ value }) => value),
    alerts: JSON.stringify((await worker?.getNotifications())?.map(({ title, data }) => [title, data]) ?? []),
  };
}"""

# What Safari erases after a week without a visit. The mark that the test's own storage was filled stays.
ERASE = """async () => {
  localStorage.clear();
  localStorage.filled = 1;
  for (const name of await caches.keys()) await caches.delete(name);
  await (await navigator.serviceWorker.getRegistration())?.unregister();
}"""


def lose_storage(tab):
    """Leave the app, and erase all that its scripts have stored."""
    tab.page.goto("/healthz")
    tab.page.evaluate(ERASE)
    return tab


def tokens_in_cookies(tab):
    return {each["value"].partition(".")[0] for each in tab.page.context.cookies() if each["httpOnly"]}


def leftovers(marks, *tabs):
    """Return each of these texts that a tab holds, with where it is. The app makes no database, so any counts."""
    found = set()
    for tab in tabs:
        held = {"page": "", "databases": "loading"}
        with suppress(Error):  # The page is loading again.
            held = tab.page.evaluate(EVERYTHING)
        held["server's cookies"] = str(tab.page.context.cookies())
        found |= {(place, mark) for place, text in held.items() for mark in marks if mark in text}
        found |= {("databases", held["databases"])} if held["databases"] != "[]" else set()
    return found
