// Reading again when a group changes. All its members hear of that at once, so those of a large group take turns.

import { ohno } from "../net/client.js";
import { useLayoutEffect, useRef } from "../ui.js";

/** @import { Group } from "../sdk/index.js" */

const AT_ONCE = 20;
const MS_FOR_EACH_MEMBER = 40;

/** @type {Map<string, number>} */
const spreadMs = new Map();

/**
 * Note how large a group is. Its organisers never wait.
 * @param {Group} group
 */
export function noteSize({ id, memberCount, role }) {
  spreadMs.set(id, role === "ORGANISER" ? 0 : Math.max(memberCount - AT_ONCE, 0) * MS_FOR_EACH_MEMBER);
}

/**
 * Give a random wait that grows with the group.
 * @param {string} id
 */
export const myTurnInMs = (id) => Math.random() * (spreadMs.get(id) ?? 0);

/**
 * Call `reload` soon after this group changes, or any group if none is given.
 * @param {(() => unknown) | null} reload
 * @param {string} [id]
 */
export function useGroupNews(reload, id) {
  const latest = useRef(reload);
  latest.current = reload;
  useLayoutEffect(() => {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const run = () => {
      timer = undefined;
      latest.current?.();
    };
    const stop = ohno.onUpdate(({ groupId, caughtUp }) => {
      if (caughtUp) latest.current?.();
      else if (groupId && groupId === (id ?? groupId)) timer ??= setTimeout(run, myTurnInMs(groupId));
    });
    return () => {
      clearTimeout(timer);
      stop();
    };
  }, [id]);
}
