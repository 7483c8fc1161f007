// Saying things: always to a screen reader, and aloud for a player who has turned speech on.

import { language } from "./language.js";
import { preferences, tell } from "./store.js";

export const canSpeak = "speechSynthesis" in window;

/** The refusal that is being said. What follows it waits, instead of cutting it short. */
let refusing = null;

/** Resolves when it has been said. Some voices never report the end, so there is a limit. */
export function speak(text, wanted = preferences.get().speech) {
  if (!(canSpeak && wanted && text) || document.hidden) return Promise.resolve();
  return new Promise((resolve) => {
    const utterance = new SpeechSynthesisUtterance(text.replaceAll("NO!", "no!"));
    // A voice on the device keeps the players' names on it.
    utterance.voice = speechSynthesis.getVoices().find((v) => v.localService && v.lang.startsWith(language)) ?? null;
    utterance.lang = language;
    utterance.onend = utterance.onerror = resolve;
    setTimeout(resolve, 1500 + 90 * text.length);
    if (!refusing) speechSynthesis.cancel();
    speechSynthesis.speak(utterance);
  });
}

/** Shows and says why something was not done. */
export function refuse(text) {
  tell(text, "WARNING");
  refusing = null;
  const said = speak(text);
  refusing = said;
  said.then(() => refusing === said && (refusing = null));
}

/** `aloud` is what to say instead, where others can hear. */
export function announce(text, aloud = text) {
  const log = document.getElementById("spoken");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > 12) log.firstChild.remove();
  return speak(aloud);
}

/** Stops speaking, and takes back what a screen reader was given. */
export function hush() {
  if (canSpeak) speechSynthesis.cancel();
  document.getElementById("spoken").replaceChildren();
}
