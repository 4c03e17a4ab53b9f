// Ways to bring someone in: a link to copy, and its QR code for a camera.

import { h } from "../dom.js";
import { openDialog } from "./dialog.js";
import { copyable, iconButton } from "./widgets.js";

/** @import { Sharing } from "../model/sharing.js" */

/** The white margin that a scanner needs, in modules. */
const QUIET = 4;

/** @param {Sharing} sharing @param {string} text */
export function qrCode(sharing, text) {
  const rows = sharing.qrRows(text);
  if (rows.length === 0) return null;
  const modules = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET;
  const frame = { viewBox: `${-QUIET} ${-QUIET} ${side} ${side}`, role: "img", "aria-label": "QR code of the link" };
  return h("svg.qr", frame, h("path", { d: modules.join("") }));
}

/** @param {Sharing} sharing @param {string} label @param {string} [path] */
export function invitation(sharing, label, path) {
  const link = sharing.linkTo(path);
  const show = () => openDialog({ title: "Point a camera at this", body: () => qrCode(sharing, link) });
  const warning = sharing.warningFor(link);
  return [copyable(label, link, iconButton("qr", "Show a QR code", show)), warning && h("p.hint", warning)];
}
