// Many apps on the client library, each with a guest of its own. Every second it prints how many have a live socket.

import { createClient } from "../sdk/src/index.js";

const [url, count] = [process.argv[2], Number(process.argv[3])];
const AT_ONCE = 4;

/** @type {Awaited<ReturnType<typeof createClient>>[]} */
const apps = [];
const isLive = (/** @type {(typeof apps)[0]} */ app) => app.status.get().connection === "live";
setInterval(() => console.log(apps.filter(isLive).length), 1000);

let begun = 0;
async function openApps() {
  while (begun++ < count) {
    const app = await createClient({ url });
    await app.playAsGuest({ displayName: "Guest" });
    await new Promise((live) => app.status.subscribe(() => isLive(app) && live(null)));
    apps.push(app);
  }
}
await Promise.all(Array.from({ length: AT_ONCE }, openApps));
