// An invitation is a link with `#k=KEY&p=PASSWORD`. A browser sends no fragment, so neither reaches a log.

import { recall, remember } from "./storage.js";

/** Text that is not percent-encoded is taken as it stands. @param {string} text */
export function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Keeps what the address's fragment holds, and takes it off the screen. Says whether it held a password. */
export function acceptInvitation() {
  // URLSearchParams would read a plus as a space.
  const part = (/** @type {string} */ name) => location.hash.match(`[#&]${name}=([^&]+)`)?.[1];
  const [key, password] = [part("k"), part("p")];
  if (key) remember("key", key);
  if (password) remember("password", decode(password));
  if (key || password) history.replaceState(null, "", location.pathname + location.search);
  return Boolean(password);
}

/** The fragment that lets a friend in as this visitor was let in. */
export function invitationFragment() {
  const [key, password] = [recall("key"), recall("password")];
  const parts = [key && `k=${key}`, password && `p=${encodeURIComponent(password)}`].filter(Boolean);
  return parts.length > 0 ? `#${parts.join("&")}` : "";
}
