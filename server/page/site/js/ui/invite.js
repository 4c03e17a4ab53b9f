// Ways to bring someone in: a link to copy, and its QR code for a camera.

import { h, redraw } from "../dom.js";
import { session } from "../model/session.js";
import { openDialog } from "./dialog.js";
import { copyable, iconButton } from "./widgets.js";
import { shareLink } from "./words.js";

/** The white margin that a scanner needs, in modules. */
const QUIET = 4;

/** The server's rows for each text that was asked for. @type {Map<string, string[]>} */
const codes = new Map();

/** @param {string} text */
async function fetchCode(text) {
  codes.set(text, []);
  try {
    codes.set(text, (await session.fetch("qr", { cmd: "qr", text })).rows);
    redraw();
  } catch {
    if (!session.link.isUp) codes.delete(text);
  }
}

/** @param {string} text */
export function qrCode(text) {
  if (!codes.has(text) && session.isReady) fetchCode(text);
  const rows = codes.get(text);
  if (!rows?.length) return null;
  const modules = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET;
  const frame = { viewBox: `${-QUIET} ${-QUIET} ${side} ${side}`, role: "img", "aria-label": "QR code of the link" };
  return h("svg.qr", frame, h("path", { d: modules.join("") }));
}

/** @param {string} label @param {string} [path] */
export function invitation(label, path) {
  const link = shareLink(path);
  const show = () => openDialog({ title: "Point a camera at this", body: () => qrCode(link) });
  return copyable(label, link, iconButton("qr", "Show a QR code", show));
}
