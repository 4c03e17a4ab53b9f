// The address bar says which screen is shown, so that links, back, forward and reload all work.

import { redraw } from "./dom.js";
import { decode } from "./invitation.js";
import { interrupt } from "./ui/typing.js";

/**
 * @typedef {object} Screen
 * @property {() => string} title
 * @property {() => import("./dom.js").Child} view
 * @property {() => unknown} [load] Asks the server for what it shows: on opening, and after each reconnection.
 * @property {(event: Api.Event) => void} [receive]
 * @property {() => void} [update] Runs before each drawing.
 * @property {(event: KeyboardEvent) => boolean} [key] Says whether it used the key.
 * @property {() => void} [close]
 * @property {() => boolean} [isBusy] A match that begins must not take its place.
 * @property {() => boolean} [keepsAwake] The display must not go to sleep.
 * @property {() => import("./dom.js").Child} [banner] It is shown after those of every screen.
 * @property {boolean} [isBare] It has no header or footer.
 */

let open = () => {};

/** @param {string} path @param {{ again?: boolean }} [options] `again` opens a screen anew that is open already. */
export function go(path, { again = false } = {}) {
  if (path !== location.pathname + location.search) history.pushState(null, "", path);
  else if (!again) return;
  scrollTo(0, 0);
  open();
}

/** Goes where the visitor has not asked to go. @param {string} path */
export function goUnasked(path) {
  interrupt();
  go(path);
}

/** Calls `show` with the path's segments, now and whenever they change. @param {(segments: string[]) => void} show */
export function route(show) {
  open = () => {
    show(location.pathname.split("/").slice(1).map(decode));
    redraw();
  };
  addEventListener("popstate", open);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='/']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute("href") ?? "/");
  });
  open();
}
