// The list of moves, and the buttons that step through them.

import { h } from "../../dom.js";
import { iconButton, spoken } from "../../ui/widgets.js";

/** @import { Match } from "../../model/match.js" */

/** A longer game lists only this many actions either side of the one that is shown. */
const LISTED = 200;

/** A move in few letters: `d`, `a–b`, `×f`, `crab b5×b4`. @param {Api.Ply} position */
function shortText({ view, messages }) {
  if (view.game === "tribe") return messages.join(" ") || `You walk ${view.last?.move}.`;
  const { move, card, from, to, remove } = view.last ?? { move: "" };
  if (remove) return `×${remove}`;
  const way = [from, to].filter(Boolean).join(view.notes.some(({ kind }) => kind === "capture") ? "×" : "–");
  return way ? `${card ?? ""} ${way}` : move;
}

/** The actions in numbered rows, with a column for each seat. @param {Api.Ply[]} plies */
function rounds(plies) {
  /** @type {Api.Pair<Api.Ply[]>[]} */
  const rows = [];
  for (const position of plies.slice(1)) {
    const { game, turn } = plies[position.ply - 1].view;
    const last = rows.at(-1);
    if (!last || game === "tribe" || (turn === 1 && last[1].length > 0)) rows.push([[], []]);
    rows[rows.length - 1][turn - 1].push(position);
  }
  return rows;
}

/** Scrolls the list, and never the page, when another move is shown. @param {HTMLElement} list @param {number} ply */
function reveal(list, ply) {
  const current = list.querySelector("[aria-current]");
  const mark = `${ply} ${list.childElementCount}`;
  if (list.dataset.revealed === mark) return;
  list.dataset.revealed = mark;
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
}

/** @param {Match} match @param {number} shown @param {(ply: number) => void} step @param {boolean} marksMistakes */
export function movesView(match, shown, step, marksMistakes) {
  /** @param {Api.Ply} position */
  const move = (position) => {
    const isMistake = marksMistakes && match.mistakeAt(position.ply) !== null;
    const isShown = position.ply === shown;
    return h(
      "button",
      {
        class: isMistake && "bad",
        tabindex: isShown ? 0 : -1,
        "aria-current": isShown,
        onclick: () => step(position.ply),
      },
      shortText(position),
      isMistake && ["?", spoken(" mistake")],
    );
  };
  const rows = rounds(match.plies).map((turns, index) => {
    const isNear = Math.abs(turns.flat()[0].ply - shown) < LISTED;
    const cells = isNear && turns.slice(0, match.state.seats.length).map((turn) => h("span", turn.map(move)));
    return cells && h("li", { key: index }, h("small", index + 1), cells);
  });
  /** @param {string} name @param {string} label @param {number} ply */
  const stepper = (name, label, ply) => {
    const isIdle = Math.max(0, Math.min(ply, match.state.ply)) === shown;
    return iconButton(name, label, () => step(ply), { "aria-disabled": isIdle });
  };
  return h(
    "div.moves",
    h("ol", { "aria-label": "Moves", tabindex: shown === 0 ? 0 : null, drawn: (list) => reveal(list, shown) }, rows),
    h(
      "div.steps",
      stepper("first", "First position", 0),
      stepper("left", "Previous move", shown - 1),
      stepper("right", "Next move", shown + 1),
      stepper("last", "Last position", Infinity),
    ),
  );
}
