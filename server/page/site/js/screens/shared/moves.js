// The list of moves, and the buttons and keys that step through them.

import { h } from "../../dom.js";
import { withPoints } from "../../ui/notation.js";
import { iconButton } from "../../ui/widgets.js";

/** @import { Child } from "../../dom.js" */

/** A longer game lists only this many actions either side of the one that is shown. */
const LISTED = 200;

/** The action that led to a position. @param {Api.Position} position */
export function plyText({ view }) {
  if (view.game === "tribe") return view.story.join(" ") || `You walk ${view.last?.move}.`;
  // An analysis that release 0.1 kept has no `last_text`.
  return withPoints(view.last_text ?? view.last?.move ?? "", view);
}

/** The plies in numbered rows, with a column for each seat. @param {Api.Position[]} plies */
function rounds(plies) {
  /** @type {number[][][]} */
  const rows = [];
  plies.slice(0, -1).forEach(({ view: { game, turn } }, before) => {
    const last = rows.at(-1);
    if (!last || game === "tribe" || (turn === 1 && last[1].length > 0)) rows.push([[], []]);
    rows[rows.length - 1][turn - 1].push(before + 1);
  });
  return rows;
}

/** Scrolls the list, and never the page, when another move is shown. @param {HTMLElement} list @param {number} ply */
function reveal(list, ply) {
  const current = list.querySelector("[aria-current]");
  const mark = `${ply} ${list.childElementCount} ${list.clientHeight}`;
  if (list.dataset.revealed === mark) return;
  list.dataset.revealed = mark;
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
}

/** The ply that a key steps to, if it is such a key. @param {KeyboardEvent} event @param {number} ply */
export const steppedTo = ({ key }, ply) =>
  ({ ArrowLeft: ply - 1, ",": ply - 1, ArrowRight: ply + 1, ".": ply + 1, Home: 0, End: Infinity })[key];

/**
 * @param {Api.Position[]} plies From the start. @param {number} shown @param {(ply: number) => void} step
 * @param {{ mark?: (ply: number) => Child, others?: (ply: number) => Child[] }} [notes]
 *   What follows a move's text, and the moves that were tried in its place.
 */
export function movesView(plies, shown, step, { mark, others } = {}) {
  /** @param {number} ply */
  const move = (ply) => {
    const props = { tabindex: ply === shown ? 0 : -1, "aria-current": ply === shown, onclick: () => step(ply) };
    return h("button", props, plyText(plies[ply]), mark?.(ply));
  };
  const seats = plies[0]?.view.game === "tribe" ? 1 : 2;
  /** @param {number[]} turn */
  const cell = (turn) => {
    const tried = turn.flatMap((ply) => others?.(ply) ?? []);
    return h("span", turn.map(move), tried.length > 0 && h("small.others", "or", tried));
  };
  const rows = rounds(plies).map(
    (turns, index) =>
      Math.abs(turns.flat()[0] - shown) < LISTED &&
      h("li", { key: index }, h("small", index + 1), turns.slice(0, seats).map(cell)),
  );
  const props = { "aria-label": "Moves", tabindex: shown === 0 ? 0 : null };
  return h("ol.moves", { ...props, drawn: (list) => reveal(list, shown) }, rows);
}

/** @param {number} last The last ply. @param {number} shown @param {(ply: number) => void} step */
export function stepsView(last, shown, step) {
  /** @param {string} name @param {string} label @param {number} ply */
  const stepper = (name, label, ply) =>
    iconButton(name, label, () => step(ply), { "aria-disabled": Math.max(0, Math.min(ply, last)) === shown });
  return h(
    "div.steps",
    { "data-repeats": true },
    stepper("first", "First position", 0),
    stepper("left", "Previous move", shown - 1),
    stepper("right", "Next move", shown + 1),
    stepper("last", "Last position", Infinity),
  );
}
