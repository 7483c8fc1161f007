// Naming this device, so that a parent can tell it from the others.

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

const browser = BROWSERS.find(([mark]) => navigator.userAgent.includes(mark))?.[1] ?? "A browser";
export const deviceName = [browser, deviceKind()].filter(Boolean).join(" on ");
