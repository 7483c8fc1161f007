// The keychain, as the library's storage for tokens.

import { AFTER_FIRST_UNLOCK, deleteItemAsync, getItemAsync, setItemAsync } from "expo-secure-store";

// By default, a locked iPhone refuses to read an item. Updating an item does not change that, so older items move to new keys.
const readable = (key: string) => `${key}.readable`;

async function setItem(key: string, value: string) {
  await setItemAsync(readable(key), value, { keychainAccessible: AFTER_FIRST_UNLOCK });
  await deleteItemAsync(key).catch(console.warn);
}

async function getItem(key: string) {
  const value = await getItemAsync(readable(key));
  const older = value === null ? await getItemAsync(key) : null;
  if (older !== null) await setItem(key, older).catch(console.warn);
  return value ?? older;
}

const removeItem = (key: string) => deleteItemAsync(key).then(() => deleteItemAsync(readable(key)));

export const keychain = { getItem, setItem, removeItem };
