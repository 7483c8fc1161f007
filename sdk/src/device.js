// Registers this device with the service: its name, and its push address.

import { withLocale } from "./locale.js";
import { PersistedStore } from "./storage.js";

/** @import { Operations } from "./generated/schema.js" */
/** @import { DeviceContext } from "./internal-types.js" */
/** @import { CallOptions } from "./types.js" */

export class Device {
  /** @type {Promise<unknown>} */
  #describing = Promise.resolve();
  #context;

  /** @param {DeviceContext} context */
  constructor(context) {
    this.#context = context;
    this.stored = new PersistedStore(context.storage, "device", { installationId: "" });
  }

  /**
   * @param {object} address
   * @param {CallOptions} options
   * @returns {Promise<Operations["registerPushAddress"]["result"]>}
   */
  async registerPush(address, options) {
    const { requests, profiles } = this.#context;
    const { as = profiles.current()?.id ?? null } = options;
    const installationId = await this.#installationId();
    const registered = await requests.call("registerPushAddress", { ...address, installationId }, { ...options, as });
    if (as) profiles.update(as, { pushes: true });
    return registered;
  }

  async unregisterPush() {
    const { requests, profiles } = this.#context;
    const as = profiles.current()?.id ?? null;
    await requests.call("removePushAddress", {}, { as });
    if (as) profiles.update(as, { pushes: false });
  }

  /**
   * Send the device's name and id for each profile, so that a guardian can sign out all of its profiles together.
   * Its language and time zone go too, for a player who has none of their own.
   */
  describe() {
    this.#describing = this.#describing.then(() => this.#describeForEachProfile());
  }

  async #describeForEachProfile() {
    const { settings, requests, profiles, closed } = this.#context;
    const [platform, name] = [settings.platform, settings.deviceName || "App"];
    const installationId = await this.#installationId();
    const described = `${installationId} ${name}`;
    const describe = (/** @type {string} */ as) =>
      withLocale(settings, (locale) =>
        requests.call("describeDevice", { name, platform, installationId, ...locale }, { as }),
      );
    for (const { id } of profiles.get().all) {
      if (closed.aborted || !profiles.find(id) || profiles.find(id)?.described === described) continue;
      if (await describe(id).catch(() => false)) profiles.update(id, { described });
    }
  }

  async #installationId() {
    if (!this.stored.get().installationId)
      await this.stored.change({ installationId: this.#context.settings.newKey() });
    return this.stored.get().installationId;
  }
}
