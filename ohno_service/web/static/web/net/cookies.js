// Keeps a copy of each profile's token in cookies, which outlast the browser's storage. profile_cookies.py sets them.

import { createStore } from "../sdk/index.js";
import { ohno, profiles, values } from "./client.js";

/** @import { Profile } from "../sdk/index.js" */
/** @typedef {Pick<Profile, "id" | "token" | "serviceId" | "isChild" | "isGuest"> & { isGated: boolean }} Kept */

const PATH = "/profile-cookies";
const BATCH = 5;
// With more, the browser's header would pass a proxy's limit of 8 KB.
const MOST = 30;
const PATIENCE_MS = 3000;
const RETRY_MS = 20000;

/** The tokens that the cookies were last seen to hold. */
export const remembered = createStore(/** @type {string[]} */ ([]));
/** By token, the id of each profile that this page has had. The library decides about these, and the cookies do not. */
const seen = new Map();
let [sent, exchanging] = ["", Promise.resolve()];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** A pupil is left out: a school's tablet passes from hand to hand, and their card signs them in again. */
function toKeep() {
  const { all, childLeft, minorLeft } = profiles.get();
  const minors = all.filter(({ isChild, isMinor }) => isChild || isMinor !== false);
  const kept = all.filter(({ isPupil }) => !isPupil).sort((a, b) => Number(!a.isGuest) - Number(!b.isGuest));
  return kept.slice(0, MOST).map(({ id, token, serviceId, isChild, isGuest }) => {
    const isGated = childLeft || minorLeft || minors.some((each) => each.id !== id);
    return { id, token, serviceId, isChild, isGuest, isGated };
  });
}

/** Delete the mark of each profile that has left, so that it cannot come back. It needs no network. */
function unmarkLeavers() {
  for (const { id, token } of profiles.get().all) seen.set(token, id);
  const staying = toKeep().map(({ id }) => id);
  for (const id of [...seen.values()].filter((each) => !staying.includes(each))) {
    // biome-ignore lint/suspicious/noDocumentCookie: it is synchronous, and older browsers have nothing else.
    document.cookie = `ohno_here_${id}=; Path=${PATH}; Max-Age=0; SameSite=Strict`;
  }
}

/** @param {Kept[]} lost */
async function bringBack(lost) {
  const isGated = lost.some((each) => each.isGated);
  const select = !isGated && lost.length === 1 && !profiles.get().all.length;
  if (isGated && !profiles.owner()) profiles.change({ minorLeft: true });
  // The library fetches each name and picture.
  for (const { id, token, serviceId, isChild, isGuest } of lost) {
    profiles.add({ token, player: { id, avatar: "STAR" } }, { isChild, select });
    profiles.update(id, { serviceId, isGuest });
    values.change(id, { languageSettled: true });
  }
  await ohno.reload();
}

/** @param {Kept[]} batch */
async function exchange(batch) {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(PATH, { method: "POST", headers, body: JSON.stringify(batch), keepalive: true });
  unmarkLeavers(); // The reply may have marked someone who left while it was on its way.
  /** @type {{ here: Kept[], left: Kept[] }} */
  const { here, left } = await reply.json();
  await ohno.reload();
  remembered.set(here.map(({ token }) => token));
  // These signed out with no network, and then the storage was lost. A guest's token is only dropped, in case that is wrong.
  for (const each of left) if (!seen.has(each.token) && !each.isGuest) ohno.revoke(each);
  const lost = here.filter(({ id, token }) => !seen.has(token) && !profiles.find(id));
  if (lost.length) await bringBack(lost);
}

async function renew() {
  const wanted = JSON.stringify([toKeep(), ohno.status.get().unsaved]);
  if (wanted === sent) return;
  try {
    for (let at = 0; at === 0 || at < toKeep().length; at += BATCH) await exchange(toKeep().slice(at, at + BATCH));
    // Only another request shows whether the browser took the cookies.
    if (ohno.status.get().unsaved) await exchange([]);
    sent = wanted;
  } catch {
    clearTimeout(retry);
    retry = setTimeout(follow, RETRY_MS);
  }
}

function follow() {
  unmarkLeavers();
  exchanging = exchanging.then(renew);
}

profiles.subscribe(follow);
ohno.status.subscribe(({ unsaved }) => unsaved && follow());
addEventListener("online", follow);
follow();
if (!profiles.get().all.length)
  await Promise.race([exchanging, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
