// How this device shows a table.

import { t } from "../language.js";
import { canSound } from "../sound.js";
import { canSpeak } from "../speech.js";
import { preferences } from "../store.js";
import { html, useCell } from "../ui.js";
import { Choice, Switch } from "./controls.js";

const PACES = [
  ["relaxed", t`Relaxed`, "avatars/TURTLE"],
  ["quick", t`Quick`, "avatars/RABBIT"],
  ["instant", t`Instant`, "BOLT"],
];

export function TablePreferences() {
  const { sound, speech, pace, memoryAid } = useCell(preferences);
  const set = (name) => (value) => preferences.change({ [name]: value });
  return html`
    <${Choice} label=${t`Speed`} options=${PACES} value=${pace} set=${set("pace")} />
    ${canSound && html`<${Switch} label=${t`Sound`} on=${sound} set=${set("sound")} />`}
    ${canSpeak && html`<${Switch} label=${t`Read aloud`} note=${t`For players who don’t read yet`} on=${speech} set=${set("speech")} />`}
    <${Switch} label=${t`Memory aid`} note=${t`Show what others are sure to hold, where hints are on`} on=${memoryAid} set=${set("memoryAid")} />`;
}
