// Taking off the page, and out of the phone's alerts, what a profile leaves behind. The library removes what is stored.

import { keep, keepForGame, keptFor } from "./kept.js";
import { ohno, profiles } from "./net/client.js";
import { dropAlerts } from "./net/push.js";
import { route } from "./routes.js";
import { hush } from "./speech.js";
import { toast } from "./store.js";

/** A game round this device that is being set up names its players, among the values of whoever is setting it up. */
function dropFromDrafts() {
  for (const id of [undefined, ...profiles.get().all.map((each) => each.id)]) {
    const { together } = keptFor(id);
    const people = together?.people?.filter(
      (/** @type {{ id?: string }} */ each) => !each.id || profiles.find(each.id),
    );
    if (people?.length !== together?.people?.length) keep(id, { together: { ...together, people, game: null } });
  }
}

function dropLeftovers() {
  dropFromDrafts();
  dropAlerts().catch((error) => console.warn("Alerts were not dropped.", error));
}

/** A plan shows cards, so it is kept only while the copy has its game. A restored service may have lost the game. */
function dropStrayPlans() {
  const [profile, { ready, games, endedGames }] = [profiles.current(), ohno.home.get()];
  if (!profile || !(ready || ohno.status.get().connection === "wrongService")) return;
  for (const gameId of Object.keys(keptFor(profile.id).plans ?? {}))
    if (![...games, ...endedGames].some(({ id }) => id === gameId)) keepForGame(profile.id, "plans", gameId, undefined);
}

/** What was said on one screen may name someone who is blocked later, so it does not outlive that screen. */
function hushBetweenScreens() {
  let shown = route.get().path;
  route.subscribe(() => {
    if (route.get().path !== shown) hush();
    shown = route.get().path;
  });
}

export function clearAfterProfiles() {
  hushBetweenScreens();
  ohno.onUpdate(({ caughtUp }) => caughtUp && dropStrayPlans());
  ohno.status.subscribe(({ connection }) => connection === "wrongService" && setTimeout(dropStrayPlans));
  let [before, ownerId] = [profiles.get().all, profiles.owner()?.id];
  profiles.subscribe(({ all }) => {
    const hasLeft = before.some(({ id }) => !profiles.find(id));
    const hasSwitched = ownerId && ownerId !== profiles.owner()?.id;
    [before, ownerId] = [all, profiles.owner()?.id];
    if (hasLeft) dropLeftovers();
    if (!hasLeft && !hasSwitched) return;
    hush();
    toast.set(null);
  });
  // A profile may have left while the app was still loading.
  if (profiles.get().left) dropLeftovers();
}
