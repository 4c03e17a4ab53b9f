// What every screen with a board shares: a match, the analysis board, a puzzle and a lesson.

import { emblem } from "../../boards/picture.js";
import { h } from "../../dom.js";
import { sound } from "../../ui/sound.js";
import { art, button, icon } from "../../ui/widgets.js";
import { counted } from "../../ui/words.js";

/**
 * @import { Child } from "../../dom.js"
 * @typedef {object} Status
 * @property {Child} title
 * @property {Child} [detail]
 * @property {Child} [actions]
 * @property {string} [tone] The server's, or `wrong`.
 * @property {boolean} [isTall] On a phone, it takes the room of the tools too.
 */

/** A phone on its side, where cards lie beside the board. match.css has the same query. */
export const short = matchMedia("(orientation: landscape) and (max-height: 32em)");

/** @param {Api.Seat} seat @returns {Api.Seat} */
export const other = (seat) => (seat === 1 ? 2 : 1);

/** The seat that is drawn at the bottom for someone who has none. @param {Api.Game} game @returns {Api.Seat} */
export const usualSeat = (game) => (game === "onitama" ? 2 : 1);

/**
 * On a phone, the parts down to `steps` share one screen. Each has its own room there, so none moves the board.
 * @typedef {object} Parts
 * @property {Child} far The player at the top.
 * @property {Child} table The board.
 * @property {Child} near
 * @property {Child} status
 * @property {Child} [menu] A run's actions. Unless it is undefined, room is kept for it.
 * @property {Child} [tools] The main controls: four at most.
 * @property {Child} [steps]
 * @property {Child} [more] The other controls.
 * @property {Child} [moves]
 * @property {Child} aside
 */

/** @param {Api.Game} game @param {Parts} parts @param {string} [kind] A class for the whole. */
export const layout = (game, { far, table, near, status, menu, tools, steps, more, moves, aside }, kind) =>
  h(
    "div.match",
    { class: [`of-${game}`, kind].filter(Boolean).join(" ") },
    h("div.far", far),
    h("div.table", table),
    h("div.near", near),
    h(
      "div.controls",
      status,
      menu !== undefined && h("div.menu", menu),
      h("div.tools.main", tools),
      h("div.more", more),
      moves,
      steps,
    ),
    h("div.aside", aside),
  );

/** @param {Status} status @param {Child} [unseen] It is read out first. */
export const statusBox = ({ title, detail, actions, tone, isTall }, unseen) =>
  h(
    "div.status",
    { class: [tone, isTall && "tall"].filter(Boolean).join(" ") },
    h("div", { role: "status" }, unseen, h("h2", title), h("p", detail)),
    h("div.actions", actions),
  );

/** @param {string} title @param {string} detail @param {Child[]} more */
export const about = (title, detail, ...more) =>
  h("section.about", h("div", h("h1", title), h("p.hint", detail)), more);

/**
 * A tool that cannot be used just now keeps its place, so that its neighbours keep theirs.
 * @param {string} name @param {string} label @param {() => unknown} use @param {{ isOn?: boolean, isUsable?: boolean }} [state]
 */
export const tool = (name, label, use, { isOn, isUsable = true } = {}) =>
  button([icon(name), label], () => isUsable && use(), {
    key: label,
    class: "quiet",
    "aria-pressed": isOn,
    "aria-disabled": !isUsable,
  });

/** A bar that the near side fills from the bottom. @param {number} advantage The near side's. @param {Api.Seat} near */
export const gauge = (advantage, near) =>
  h("div.gauge", { class: `near-${near}` }, h("div", { style: `height:${50 + 50 * advantage}%` }));

/** @param {Api.View} view @param {Api.Seat} seat */
export function material(view, seat) {
  if (view.game === "tribe") return null;
  if (view.game === "onitama") {
    return counted(view.pieces.filter((piece) => piece.seat === seat && !piece.master).length, "monk");
  }
  const inHand = view.hand[seat - 1];
  const men = Array.from({ length: inHand }, () => art(`man-${seat}`));
  return inHand > 0
    ? h("span.hand", `${inHand} in hand`, h("span", men))
    : counted(view.men[seat - 1].length, "man", "men");
}

/** A side's strip, where there is no match. @param {Api.View} view @param {Api.Seat} seat @param {string} name @param {Child} [more] */
export const sideView = (view, seat, name, more) =>
  h(
    "div.player",
    { class: view.turn === seat && view.legal.length > 0 && "on-turn" },
    art(emblem(view.game, seat)),
    h("div", h("strong", h("bdi.who", name)), h("small", material(view, seat))),
    more,
  );

/** Sounds the action that led to this position. @param {Api.View} view */
export function soundAction({ notes }) {
  sound(notes.some(({ kind }) => ["capture", "mill", "blow", "round", "kill"].includes(kind)) ? "capture" : "move");
}
