// Who is signed in on this device. A family's tablet keeps one token for each profile.

import { keptCell } from "./store.js";

export const profiles = keptCell("profiles", { all: [], currentId: null, childLeft: false });

export function current() {
  const { all, currentId } = profiles.get();
  return all.find((profile) => profile.id === currentId) ?? null;
}

export const switchTo = (currentId) => profiles.change({ currentId });

export function add(
  { token, player: { id, displayName, avatar } },
  { isChild = false, replacing, currentId = id } = {},
) {
  const others = profiles.get().all.filter((profile) => profile.id !== id && profile.id !== replacing);
  profiles.change({ all: [...others, { id, token, displayName, avatar, isChild }], currentId });
  if (isChild) profiles.change({ childLeft: false });
}

export function update(id, changes) {
  profiles.change({ all: profiles.get().all.map((each) => (each.id === id ? { ...each, ...changes } : each)) });
}

/** No other profile takes its place, or a child who signs out would land in a parent's. */
export function forget(token) {
  const { all, childLeft } = profiles.get();
  profiles.change({
    all: all.filter((profile) => profile.token !== token),
    childLeft: childLeft || all.some((profile) => profile.token === token && profile.isChild),
  });
}
