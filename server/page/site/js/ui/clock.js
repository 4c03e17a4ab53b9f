// Clocks tick by changing their own text, so a running clock never draws the page again.

import { h } from "../dom.js";

const LOW_MS = 10_000;
/** Above this, a clock shows no seconds. */
const LONG_MS = 3 * 3_600_000;

/** When the connection went down. What the clocks have done since then is unknown. @type {number | null} */
let stoppedAt = null;

/** @param {boolean} areStopped */
export function stopClocks(areStopped) {
  stoppedAt = areStopped ? (stoppedAt ?? performance.now()) : null;
}

/** Its two largest units. @param {number} millis */
function longText(millis) {
  const [minutes, hours] = [60_000, 3_600_000].map((unit) => Math.ceil(millis / unit));
  const parts =
    minutes < 24 * 60
      ? [`${Math.floor(minutes / 60)}h`, `${minutes % 60}m`]
      : [`${Math.floor(hours / 24)}d`, `${hours % 24}h`];
  return parts.filter((part) => !part.startsWith("0")).join(" ");
}

/** Rounded up, so that 0:00 means that time is out. @param {number} millis @param {boolean} isExact */
function clockText(millis, isExact) {
  if (millis > LONG_MS) return longText(millis);
  if (isExact && millis > 0 && millis < LOW_MS - 100) return `0:0${(Math.ceil(millis / 100) / 10).toFixed(1)}`;
  const seconds = Math.max(0, Math.ceil(millis / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Element} element */
function show(element) {
  const read = Number(element.getAttribute("data-read"));
  const runsFrom = Number(element.getAttribute("data-runs-from") ?? Infinity);
  const millis = read - Math.max(0, (stoppedAt ?? performance.now()) - runsFrom);
  const text = clockText(millis, element.hasAttribute("data-exact"));
  if (element.textContent !== text) element.textContent = text;
  element.toggleAttribute("data-low", millis < LOW_MS);
}

setInterval(() => document.querySelectorAll("[data-runs-from]").forEach(show), 100);

/**
 * An exact one shows tenths in its last seconds.
 * @param {string} selector @param {number} millis @param {number | null} runsFrom By `performance.now()`.
 */
export const countdown = (selector, millis, runsFrom, { isExact = true } = {}) =>
  h(selector, { role: "timer", "data-read": millis, "data-runs-from": runsFrom, "data-exact": isExact, drawn: show });

/** @param {import("../model/match.js").Match} match @param {Api.Seat} seat */
export function clock({ state, clocksRead }, seat) {
  const runsFrom = state.ticking === seat ? clocksRead + state.free_ms : null;
  return state.clocks_ms && countdown("span.clock", state.clocks_ms[seat - 1], runsFrom);
}

/** What is left of the present turn. @param {string} selector @param {import("../model/match.js").Match} match */
export const runningClock = (selector, { deadline, clocksRead, state }) =>
  countdown(selector, Math.round(deadline - clocksRead), clocksRead + state.free_ms);
