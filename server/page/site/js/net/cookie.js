// Safari deletes what a page has stored after a week with no visit, but keeps a cookie that the server has set. So the
// login has a copy in one. On a host that strangers may share, the server sets none.

import { recall, remember } from "../storage.js";

const PATH = "/login";
const KEYS = /** @type {const} */ (["name", "secret", "password", "key"]);
const PATIENCE_MS = 3000;
const WEEK_MS = 7 * 24 * 3600 * 1000;

/** `null` if it fails, since the page works without. @param {RequestInit} request */
async function ask(request) {
  const timer = new AbortController();
  setTimeout(() => timer.abort(), PATIENCE_MS);
  try {
    const response = await fetch(PATH, { ...request, signal: timer.signal });
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

/** Brings the login back if the browser has lost it. It asks until it has had one answer. */
export async function restoreLogin() {
  if (recall("name") !== null || recall("cookie") !== null) return;
  const copy = await ask({});
  // Another tab may have chosen a name meanwhile.
  if (copy === null || recall("name") !== null) return;
  const values = new URLSearchParams(copy);
  for (const key of KEYS) if (values.has(key)) remember(key, values.get(key));
  remember("cookie", "");
}

/** A cookie that has never been read may hold the only proof of another name. */
async function isOursToWrite() {
  const copy = await ask({});
  return copy !== null && [null, recall("secret")].includes(new URLSearchParams(copy).get("secret"));
}

/** Copies the login when it has changed, and once a week, so that the cookie does not run out. */
export async function saveLogin() {
  if (recall("secret") === null) return;
  const values = new URLSearchParams();
  for (const key of KEYS) if (recall(key) !== null) values.set(key, String(recall(key)));
  const stamp = `${Math.floor(Date.now() / WEEK_MS)} ${values}`;
  if (recall("cookie") === stamp) return;
  if (recall("cookie") === null && !(await isOursToWrite())) return;
  if ((await ask({ method: "PUT", headers: { "parlor-login": String(values) } })) !== null) remember("cookie", stamp);
}
