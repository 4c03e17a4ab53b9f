// Short messages that go away by themselves.

import { h, redraw } from "../dom.js";

const SHOWN_MS = 5000;

/** @type {{ text: string, href?: string }[]} */
let toasts = [];

/** @param {string} text @param {string} [href] Makes it a link. */
export function toast(text, href) {
  const added = { text, href };
  toasts = [...toasts.filter((old) => old.text !== text), added].slice(-3);
  setTimeout(() => {
    toasts = toasts.filter((one) => one !== added);
    redraw();
  }, SHOWN_MS);
  redraw();
}

/** Newest first. */
export const toastsView = () =>
  [...toasts].reverse().map(({ text, href }) => h(href ? "a.toast" : "p.toast", { key: text, href }, text));
