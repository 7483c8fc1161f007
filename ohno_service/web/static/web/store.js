// Values that screens watch, some of them kept on this device.

import { createStore as cell } from "./sdk/index.js";

export { cell };

/** A cell that outlasts the page and is shared by its tabs. Where storage is refused, it lasts for the visit. */
export function keptCell(name, initial) {
  const key = `ohno.${name}`;
  const read = () => {
    try {
      return { ...initial, ...JSON.parse(localStorage.getItem(key)) };
    } catch {
      return initial;
    }
  };
  const inner = cell(read());
  addEventListener("storage", (event) => event.key === key && inner.set(read()));
  return {
    ...inner,
    change(changes) {
      const next = { ...inner.get(), ...changes };
      try {
        localStorage.setItem(key, JSON.stringify(next));
      } catch (error) {
        console.warn("This device keeps nothing.", error);
      }
      inner.set(next);
    },
  };
}

export const preferences = keptCell("preferences", { sound: true, speech: false, pace: "relaxed", memoryAid: false });
export const toast = cell(null);
export const tell = (text) => toast.set({ text });
