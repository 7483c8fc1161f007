// Naming this device, so that a parent can tell it from the others.

import { mutate } from "./api.js";

const KINDS = ["iPhone", "iPad", "Android", "Windows", "CrOS", "Mac", "Linux"];
const BROWSERS = [
  ["Edg", "Edge"],
  ["Firefox", "Firefox"],
  ["FxiOS", "Firefox"],
  ["CriOS", "Chrome"],
  ["Chrome", "Chrome"],
  ["Safari", "Safari"],
];

/** An iPad says that it is a Mac, and no Mac has a touch screen. */
export function deviceKind() {
  const kind = KINDS.find((each) => navigator.userAgent.includes(each));
  if (kind === "Mac" && navigator.maxTouchPoints > 1) return "iPad";
  return kind === "CrOS" ? "Chromebook" : kind;
}

/** @param {{ token: string }} profile */
export function nameDevice({ token }) {
  const browser = BROWSERS.find(([mark]) => navigator.userAgent.includes(mark))?.[1] ?? "A browser";
  const name = [browser, deviceKind()].filter(Boolean).join(" on ");
  return mutate("describeDevice", { name: ["String!", name] }, "", { token }).catch(() => {});
}
