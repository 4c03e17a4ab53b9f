// What the browser remembers for this address. Where storage is blocked, it lasts as long as the page.

/** @typedef {"name" | "secret" | "password" | "key" | "theme" | "muted" | "setup" | "study" | "search" | "puzzle"} Key */

/** @type {Map<Key, string | null>} */
const unsaved = new Map();

/** A search for an opponent is one tab's. @param {Key} key */
const storageOf = (key) => (key === "search" ? sessionStorage : localStorage);

/** @param {Key} key */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return storageOf(key).getItem(`parlor.${key}`);
  } catch {
    return null;
  }
}

/** @param {Key} key @param {string | null} value */
export function remember(key, value) {
  try {
    if (value === null) storageOf(key).removeItem(`parlor.${key}`);
    else storageOf(key).setItem(`parlor.${key}`, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** This browser's proof of its names, made on first use. */
export function secret() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const hex = recall("secret") ?? Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  remember("secret", hex);
  return hex;
}
