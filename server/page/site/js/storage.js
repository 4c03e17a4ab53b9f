// What the browser remembers for this address. Where storage is blocked, it lasts as long as the page.

/** @typedef {"name" | "secret" | "password" | "key" | "cookie" | "notified" | "theme" | "muted" | "points" | "setup" | "study"} Key */

/** @type {Map<Key, string | null>} */
const unsaved = new Map();

/** @param {Key} key */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(`parlor.${key}`);
  } catch {
    return null;
  }
}

/** @param {Key} key @param {string | null} value */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`parlor.${key}`);
    else localStorage.setItem(`parlor.${key}`, value);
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
