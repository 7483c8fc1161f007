// Values that screens watch, some of them kept on this device.

import { ownCell } from "./kept.js";
import { createStore as cell } from "./sdk/index.js";

export { cell };

export const preferences = ownCell("preferences", { sound: true, speech: false, pace: "relaxed", memoryAid: false });
export const toast = cell(null);
export const tell = (text, picture = "") => toast.set({ text, picture });
