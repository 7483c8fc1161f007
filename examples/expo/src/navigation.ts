// Which screen is shown, and the message at its foot. A larger app would use a router.

import { type Client, createStore, type Destination } from "ohno-client";

export type Place =
  | { screen: "home" | "signIn" | "signOut" }
  | { screen: "game" | "join"; id: string }
  | { screen: "grownUp"; onPassed: () => unknown };

export const place = createStore<Place>({ screen: "home" });
export const message = createStore<string | null>(null);

export const goHome = () => place.set({ screen: "home" });
export const openGame = ({ id }: { id: string }) => place.set({ screen: "game", id });

/** Say whether a minor may be holding the phone. While an age is unknown, one may. */
export function mayBeMinor({ profiles }: Client) {
  const [profile, { childLeft, minorLeft }] = [profiles.current(), profiles.get()];
  return profile ? profile.isChild || profile.isMinor !== false : childLeft || minorLeft;
}

/** Do something that is for grown-ups, behind the gate if a minor may be holding the phone. */
export const forGrownUps = (ohno: Client, onPassed: () => unknown) =>
  mayBeMinor(ohno) ? place.set({ screen: "grownUp", onPassed }) : onPassed();

export const goSignIn = (ohno: Client) => forGrownUps(ohno, () => place.set({ screen: "signIn" }));

/** Go where a push or a link leads. Invitations are on Home, and this app has no screen for the rest. */
export function follow(ohno: Client, destination: Destination, grownUp = false) {
  const { screen, id, needs } = ohno.open(destination, { grownUp });
  if (needs === "grownUp") place.set({ screen: "grownUp", onPassed: () => follow(ohno, destination, true) });
  else if (screen === "join" && id) place.set({ screen, id });
  else if (needs) openAsChild(ohno, destination);
  else place.set(screen === "game" && id ? { screen, id } : { screen: "home" });
}

/** A link for a profile that is not on this phone may be for a child of the grown-up who holds it. */
function openAsChild(ohno: Client, destination: Destination) {
  const { playerId } = destination;
  if (!playerId || !ohno.profiles.current() || mayBeMinor(ohno)) return goSignIn(ohno);
  ohno.playAsChild(playerId).then(
    () => follow(ohno, destination),
    () => goSignIn(ohno),
  );
}
