// Makes an app's client. client-interface.d.ts documents its members, and each hands its work to one module.

import { OPERATIONS } from "./generated/operations.js";
import { routePush, switchProfileFor } from "./links.js";
import { limitLoans } from "./loans.js";
import { resolveOptions } from "./options.js";
import { Runtime } from "./runtime.js";
import { SeasonWatch } from "./season.js";
import { Table } from "./table.js";
import { Watch } from "./watch.js";

/** @import { Client } from "./client-interface.js" */
/** @import { ClientOptions } from "./types.js" */

/**
 * Make the app's one client. It is ready once it has read the device's storage, and does not wait for the network.
 * @param {ClientOptions} options
 * @returns {Promise<Client>}
 */
export async function createClient(options) {
  const runtime = new Runtime(resolveOptions(options));
  await runtime.start();
  const { accounts, device, profiles, queue, requests, sessions } = runtime;
  /** @type {any} */
  const api = Object.fromEntries(Object.keys(OPERATIONS).map((name) => [name, requests.call.bind(requests, name)]));
  return limitLoans({
    profiles,
    values: runtime.values,
    home: sessions.home,
    status: runtime.status,
    api,
    query: (document, variables, options = {}) => requests.query(document, variables ?? {}, options),
    playAsGuest: (about = {}, options = {}) => accounts.playAsGuest(about, options),
    signIn: (operation, args, options = {}) => accounts.signIn(operation, args, options),
    signOut: (options = {}) => accounts.signOut(options),
    revoke: (held) => runtime.revocations.add(held),
    playAsChild: (childId, options = {}) => accounts.playAsChild(childId, options),
    deleteAccount: () => accounts.deleteAccount(),
    openGame: (id, options = {}) => new Table(id, runtime.requireSession(), options),
    watchGame: (id, options = {}) => new Watch(id, runtime.requireSession(), options),
    watchSeason: (id, options = {}) => new SeasonWatch(id, runtime.requireSession(), options),
    enqueue: (operation, args, { as = profiles.current()?.id, key } = {}) =>
      /** @type {any} */ (runtime.enqueue(operation, /** @type {any} */ (args), as, { key })),
    countUnsent: (profileId) => queue.entriesOf(profileId).length,
    onRefusal: (listener) => queue.refused.subscribe((refused) => refused && listener(refused)),
    onUpdate: (listener) => runtime.updates.subscribe(({ update, live }) => listener(update, live)),
    serverNow: () => runtime.clock.now(),
    setActive: (active) => runtime.setActive(active),
    setLanguage: (language) => void Object.assign(runtime.settings, { language }),
    refresh: () => runtime.refresh(),
    reload: () => runtime.reload(),
    registerPush: (address, options = {}) => device.registerPush(address, options),
    unregisterPush: () => device.unregisterPush(),
    open(destination, { grownUp = false } = {}) {
      const { playerId, notificationId } = destination;
      const needs = switchProfileFor(profiles, playerId, grownUp);
      if (!needs && notificationId) {
        sessions.current?.opened.add(notificationId);
        api.markNotificationsRead({ ids: [notificationId] }).catch(() => {});
      }
      return { ...destination, needs };
    },
    isDealtWith(data) {
      const { notificationId } = routePush(data);
      if (typeof data.player_id === "string" && !profiles.find(data.player_id)) return true;
      return sessions.home.get().inbox.some(({ id, read }) => id === notificationId && read);
    },
    close: () => runtime.close(),
  });
}
