// Which screen is shown, and the message at its foot. A larger app would use a router.

import { type Client, createStore, type Destination } from "ohno-client";

export type Place =
  | { screen: "home" | "signIn" | "signOut" }
  | { screen: "game" | "join"; id: string }
  | { screen: "grownUp"; destination: Destination };

export const place = createStore<Place>({ screen: "home" });
export const message = createStore<string | null>(null);

export const goHome = () => place.set({ screen: "home" });
export const openGame = ({ id }: { id: string }) => place.set({ screen: "game", id });

/** Go where a push or a link leads. Invitations are on Home, and this app has no screen for the rest. */
export function follow(ohno: Client, destination: Destination, grownUp = false) {
  const { screen, id, needs } = ohno.open(destination, { grownUp });
  if (needs === "grownUp") place.set({ screen: "grownUp", destination });
  else if (screen === "join" && id) place.set({ screen, id });
  else if (needs) place.set({ screen: "signIn" });
  else place.set(screen === "game" && id ? { screen, id } : { screen: "home" });
}
