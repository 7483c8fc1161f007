// How this device shows a table.

import { canSpeak } from "../speech.js";
import { preferences } from "../store.js";
import { html, useCell } from "../ui.js";
import { Choice, Switch } from "./controls.js";

const PACES = [
  ["relaxed", "Relaxed", "🐢"],
  ["quick", "Quick", "🐇"],
  ["instant", "Instant", "⚡"],
];

export function TablePreferences() {
  const { speech, pace, memoryAid } = useCell(preferences);
  const set = (name) => (value) => preferences.change({ [name]: value });
  return html`
    <${Choice} label="Speed" options=${PACES} value=${pace} set=${set("pace")} />
    ${canSpeak && html`<${Switch} label="Read aloud" note="For players who don’t read yet" on=${speech} set=${set("speech")} />`}
    <${Switch} label="Memory aid" note="Show what others are sure to hold, where hints are on" on=${memoryAid} set=${set("memoryAid")} />`;
}
