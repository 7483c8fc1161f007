// Keeps one whole release of the app for opening offline, and shows pushes. It never keeps an answer of the API.

const ROOT = "{{ root }}";
const FILES = "{{ names }}".split(" ").map((name) => `${ROOT}/${name}`);
const PATIENCE_MS = 3000;
const PAGES = /^\/($|({{ screens }})(\/|$))/;

async function install() {
  const cache = await caches.open(ROOT);
  await cache.addAll(["/", ...FILES]);
  // In a rolling upgrade, some answers may be another release's. The browser tries again at the next visit.
  const kept = await cache.matchAll();
  const page = await (await cache.match("/")).text();
  if (!page.includes(ROOT) || kept.some((answer) => answer.headers.get("Cache-Control") === "no-store")) {
    await caches.delete(ROOT);
    throw new Error("The server is between two releases.");
  }
  await self.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== ROOT) await caches.delete(name);
  await self.clients.claim();
}

const kept = (path) => caches.match(path, { cacheName: ROOT, ignoreVary: true });

/** The network comes first, so that an upgrade shows at the next opening. */
async function page(request) {
  const fresh = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => null), late]);
  return answer && answer.status < 500 ? answer : ((await kept("/")) ?? fresh);
}

/** A push that release 1.0.0 sent has no `url`. */
async function open({ url, game_id, player_id }) {
  const { pathname, search } = new URL(url ?? `/${game_id ? `games/${game_id}` : ""}?as=${player_id}`, location);
  const hash = `#${pathname}${search}`;
  const windows = await self.clients.matchAll({ type: "window" });
  const app = windows.find((client) => PAGES.test(new URL(client.url).pathname));
  if (!app) return self.clients.openWindow(`/${hash}`);
  app.postMessage({ hash });
  return app.focus();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (PAGES.test(pathname) && event.request.mode === "navigate") event.respondWith(page(event.request));
  else if (FILES.includes(pathname)) event.respondWith(kept(pathname).then((file) => file ?? fetch(event.request)));
});

self.addEventListener("push", (event) => {
  const push = event.data.json();
  if (push.data?.badge) navigator.setAppBadge?.(Number(push.data.badge)).catch(() => {});
  event.waitUntil(self.registration.showNotification(push.title, { icon: `${ROOT}/icons/192.png`, ...push }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
