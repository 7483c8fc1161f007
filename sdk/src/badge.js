// Counts the games that wait for this device's profiles, for the number on the app's icon.

/** @import { BadgeContext } from "./internal-types.js" */

export class Badge {
  /** @type {Map<string, number>} */
  #countByProfile = new Map();
  #context;

  /** @param {BadgeContext} context */
  constructor(context) {
    this.#context = context;
  }

  /**
   * @param {string} profileId
   * @param {number} count
   */
  set(profileId, count) {
    this.#countByProfile.set(profileId, count);
  }

  /** Fetch the counts of the other profiles that get pushes here, because a push's badge includes them too. */
  async fetchOthers() {
    const { requests, profiles, closed, currentId } = this.#context;
    for (const { id, pushes } of profiles.get().all) {
      if (!pushes || id === currentId() || closed.aborted) continue;
      const asked = requests.query("query badge { home { badge } }", {}, { as: id, effort: "once" });
      const read = await asked.catch(() => null);
      if (read && id !== currentId()) this.set(id, read.home.badge);
    }
    this.publish();
  }

  /** Report the total for the current profile and for those that get pushes here. */
  publish() {
    const { profiles, currentId, onTotal } = this.#context;
    const counted = profiles.get().all.filter(({ id, pushes }) => pushes || id === currentId());
    onTotal(counted.reduce((sum, { id }) => sum + (this.#countByProfile.get(id) ?? 0), 0));
  }
}
