// An invitation is a link with `#k=KEY&p=PASSWORD`, and `c=CODE` if it adds a device to a name. A browser sends no
// fragment, so none of them reaches a log.

import { recall } from "./storage.js";

/** @typedef {{ key?: string, password?: string, code?: string }} Invitation */

/** Text that is not percent-encoded is taken as it stands. @param {string} text */
export function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Takes what the address's fragment holds off the screen. @returns {Invitation | null} */
export function takeInvitation() {
  // URLSearchParams would read a plus as a space.
  const parts = ["k", "p", "c"].map((name) => location.hash.match(`[#&]${name}=([^&]+)`)?.[1]);
  if (!parts.some(Boolean)) return null;
  history.replaceState(null, "", location.pathname + location.search);
  const [key, password, code] = parts.map((part) => part && decode(part));
  return { key, password, code };
}

/** The fragment that lets a friend in as this visitor was let in. */
export function invitationFragment() {
  const [key, password] = [recall("key"), recall("password")];
  const parts = [key && `k=${encodeURIComponent(key)}`, password && `p=${encodeURIComponent(password)}`];
  return parts.some(Boolean) ? `#${parts.filter(Boolean).join("&")}` : "";
}
