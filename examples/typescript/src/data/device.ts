// What the data layer needs from the phone. Nothing else in this folder depends on Node or on Expo.

/** AsyncStorage has this shape. Give each profile a storage of its own. */
export interface Storage {
  getItem(key: string): Promise<string | null>;
  setItem(key: string, value: string): Promise<void>;
}

export interface Device {
  server: string;
  platform: "IOS" | "ANDROID" | "WEB";
  appVersion: string;
  storage: Storage;
  /** From a secure source, because the key of a sign-in is as good as a password. */
  randomUUID(): string;
  /** In hexadecimal. */
  sha256(text: string): string | Promise<string>;
}

export async function load<Value>(storage: Storage, key: string): Promise<Value | undefined> {
  const text = await storage.getItem(key);
  return text === null ? undefined : JSON.parse(text);
}

export function save(storage: Storage, key: string, value: unknown): Promise<void> {
  return storage.setItem(key, JSON.stringify(value));
}
