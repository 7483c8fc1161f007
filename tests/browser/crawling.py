"""Following every link and pressing every button that the web app offers, and noting all that goes wrong."""

import json
import re

# This runs before the app. It notes each refusal and each message, and knows when the app has nothing left to wait for.
PROBE = """(() => {
  const probe = (window.probe = { faults: [], pending: new Set(), changes: 0, wrote: false });
  const begin = (what) => {
    const job = { what };
    probe.pending.add(job);
    return () => (probe.changes += probe.pending.delete(job));
  };
  const refused = (what, about) => probe.faults.push(`${what} was refused: ${about?.reason ?? about?.code}`);
  const nameOf = (query) => query.match(/^\\s*\\w+ (\\w+)/)?.[1] ?? query;
  const realFetch = fetch;
  window.fetch = async (url, options) => {
    const { pathname, searchParams } = new URL(url, location);
    const query = pathname === "/graphql" && JSON.parse(options.body).query;
    const what = query ? nameOf(query) : pathname;
    probe.wrote ||= query ? query.startsWith("mutation") : pathname.startsWith("/api/") && options?.method === "POST";
    const end = Number(searchParams.get("wait")) ? () => {} : begin(what);
    try {
      const answer = await realFetch(url, options);
      const body = await answer.clone().json().catch(() => null);
      if (body?.errors && query) body.errors.forEach(({ extensions }) => refused(what, extensions));
      else if (!answer.ok) refused(what, body ?? { code: answer.status });
      return answer;
    } finally {
      end();
    }
  };
  window.WebSocket = class extends WebSocket {
    #end = begin("a socket");
    constructor(...given) {
      super(...given);
      this.addEventListener("close", this.#end);
      this.addEventListener("message", ({ data }) => {
        const { type, payload } = JSON.parse(data);
        const errors = type === "error" ? payload : payload?.errors;
        errors?.forEach(({ extensions }) => refused("a subscription", extensions));
        this.#end();
      });
    }
    close() {
      this.#end();
      super.close();
    }
  };
  // The browser's own dialogs are answered at once.
  window.print = () => {};
  Notification.requestPermission = async () => "denied";

  let said = [];
  new MutationObserver(() => {
    const now = [...document.querySelectorAll(".problem[role=alert], .toast")].map((each) => each.textContent);
    probe.faults.push(...now.filter((words) => !said.includes(words)).map((words) => `It said: ${words}`));
    said = now;
  }).observe(document, { childList: true, characterData: true, subtree: true });

  // Preact runs effects in the task after a frame, and an effect may start a request.
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  probe.settle = async () => {
    const giveUpAt = performance.now() + 60000;
    for (let calm = 0; calm < 2; ) {
      const before = probe.changes;
      await frame();
      // At the wrong service nothing ever loads, and a banner says so.
      const isLoading = !document.querySelector("a.banner") && document.querySelector(".loading, #app:not(:has(main))");
      calm = isLoading || probe.pending.size || probe.changes !== before ? 0 : calm + 1;
      if (performance.now() > giveUpAt)
        return probe.faults.push(`It never loaded: ${JSON.stringify([...probe.pending])}`);
    }
  };

  const front = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  // Rows of a list that differ only in names and numbers are of one kind.
  const plain = (text) => text.replace(NAMES, "#").replace(/\\d+/g, "#").replace(/#(,? #)+/g, "#").trim();
  const kindOfControl = (each) => {
    const oneOfMany = each.closest(".held, .seat, .emotes, .pictures, .cheering, .moves");
    if (each.name === "Language") return each.name;
    if (oneOfMany) return `one of .${oneOfMany.classList[0]}`;
    const note = each.closest(".person")?.querySelector("small")?.textContent;
    return plain(`${each.ariaLabel ?? (each.closest("label") ?? each).textContent}${note ? ` (${note})` : ""}`);
  };
  const kindOfRow = (link) =>
    plain([link.querySelector(".entry b, small")?.textContent, link.querySelector(".said")?.ariaLabel].join(" "));
  const shown = (selector) =>
    [...front().querySelectorAll(selector)].filter((each) => (each.closest("label") ?? each).checkVisibility());
  const controls = () => shown("summary, :enabled:is(button, [type=checkbox], [type=radio]:not(:checked))");
  probe.look = async () => {
    await probe.settle();
    // Coming back to the app makes it sync, so what is then offered follows from the write.
    if (probe.wrote) {
      probe.wrote = false;
      for (const value of [true, false]) {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }
      await probe.settle();
    }
    return {
      address: location.hash,
      layout: document.querySelector("main")?.className,
      links: shown("a[href]").map((each) => [each.getAttribute("href"), kindOfRow(each)]),
      controls: controls().map(kindOfControl),
      faults: probe.faults.splice(0),
    };
  };
  const moveTo = (address) =>
    location.hash === address ||
    new Promise((resolve) => {
      addEventListener("hashchange", resolve, { once: true });
      location.hash = address;
    });
  probe.open = async (address) => {
    if (location.hash === address) await moveTo(address === "#/profiles" ? "#/" : "#/profiles").then(frame);
    await moveTo(address);
    return probe.look();
  };
  probe.press = async (kind, answers) => {
    const control = controls().find((each) => kindOfControl(each) === kind);
    if (!control) return null;
    for (const field of control.type === "submit" ? (control.form?.querySelectorAll("label > input") ?? []) : [])
      field.value = answers[field.parentElement.textContent] ?? field.value;
    control.click();
    return probe.look();
  };
})()"""

ID = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}")
# Of these, one in each state is enough.
MANY = ("#/games/", "#/watch/", "#/invitations/")
# What an action destroys is tested in tests/consequences. Another language would change every word that is read here.
NOT_PRESSED = {"Yes, I’m sure", "No, go back", "Close", "Language"}
# These put someone else, or nobody, in front of the device.
PRESSED_LAST = {"Next pupil", "Let them play on this device"}


def _kind_of_link(address, row):
    """Return what tells this link from others. `row` is what it says of its game, or its heading in the inbox."""
    path = address.partition("?")[0]
    return (ID.sub("ID", path), row) if path.startswith(MANY) else (path, "")


class Crawler:
    """One person's walk through the app. `faults` holds each thing that went wrong, after where it was seen."""

    def __init__(self, page, town):
        self.faults, self.screens, self.reached, self.pressed = set(), [], set(), set()
        self._page, self._town, self._kinds, self._waiting, self._last = page, town, set(), [], None
        page.add_init_script(PROBE.replace("NAMES", rf"new RegExp({json.dumps('|'.join(town.names))}, 'g')"))
        page.goto("/#/")
        self._note(page.evaluate("probe.look()"), "the start")
        self._waiting[:0] = [(address, "") for address in ("#/", *town.new_links())]

    def follow_links(self):
        while self._waiting:
            address, row = self._waiting.pop(0)
            kind = _kind_of_link(address, row)
            if kind in self._kinds:
                continue
            self._kinds.add(kind)
            if address.startswith("#"):
                if address.partition("?")[0] not in [each.partition("?")[0] for each in self.screens]:
                    self._open(address)
                    self.screens.append(address)
            elif address.startswith("/") and not self._page.request.get(address).ok:
                self.faults.add(f"{address}: It did not open")

    def press_buttons(self):
        """Press each kind of control on each screen. Home comes last, since its buttons take other screens away.

        A control that is gone by its turn is passed over, as Decline is after Accept.
        """
        screens = list(self.screens)
        while screens:
            done = len(self.screens)
            for address in reversed(screens):
                self._press_all(address)
            self.follow_links()
            # A game that a press has made is only looked at, because its bots move in their own time.
            screens = [address for address in self.screens[done:] if not address.startswith(MANY)]
        if self._last:
            self._open(self._last[0])
            self._press(*self._last)

    def _press_all(self, address):
        seen = self._open(address)
        home = seen["address"]
        path = home.partition("?")[0]
        screen = (ID.sub("ID", path), seen["layout"]) if path.startswith(MANY) else path
        to_press = self._new_ways(screen, (), seen)
        while to_press:
            *openers, kind = to_press.pop(0)
            if kind in PRESSED_LAST:
                self._last = (address, kind)
                continue
            if seen["address"] != home or kind not in seen["controls"]:
                seen = self._open(address)
                for opener in openers:
                    seen = seen if kind in seen["controls"] else self._press(address, opener) or seen
            if after := self._press(address, kind):
                seen = after
                if seen["address"] == home:
                    to_press[:0] = self._new_ways(screen, (*openers, kind), seen)
                else:
                    self._waiting.append((seen["address"], ""))
            else:
                self.pressed.discard((screen, kind))

    def _new_ways(self, screen, openers, seen):
        """Return the presses that lead to each control that has not been met on this kind of screen."""
        new = [kind for kind in dict.fromkeys(seen["controls"]) if (screen, kind) not in self.pressed]
        self.pressed.update((screen, kind) for kind in new)
        return [(*openers, kind) for kind in new if kind not in NOT_PRESSED]

    def _open(self, address):
        seen = self._note(self._page.evaluate("(address) => probe.open(address)", address), address)
        # A game may open with a recap in front of it.
        return ("Close" in seen["controls"] and self._press(address, "Close")) or seen

    def _press(self, address, kind):
        seen = self._page.evaluate("(given) => probe.press(...given)", [kind, self._town.answers])
        return seen and self._note(seen, f"{address}, at “{kind}”")

    def _note(self, seen, where):
        self.reached.update(seen["address"].partition("?")[0].split("/"))
        self._waiting += map(tuple, seen["links"])
        self.faults.update(ID.sub("ID", f"{where}: {fault}") for fault in seen["faults"])
        return seen
