// What every screen with a board shares: a match, the analysis board, a puzzle and a lesson.

import { emblem } from "../../boards/picture.js";
import { h } from "../../dom.js";
import { sound } from "../../ui/sound.js";
import { art, button, icon } from "../../ui/widgets.js";
import { counted } from "../../ui/words.js";

/**
 * @import { Child } from "../../dom.js"
 * @typedef {{ title: Child, detail?: Child, actions?: Child, tone?: "turn" | "call" | "won" | "over" | "wrong" }} Status
 */

/** A phone on its side, where cards lie beside the board. match.css has the same query. */
export const short = matchMedia("(orientation: landscape) and (max-height: 32em)");

/** @param {Api.Seat} seat @returns {Api.Seat} */
export const other = (seat) => (seat === 1 ? 2 : 1);

/** The seat that is drawn at the bottom for someone who has none. @param {Api.Game} game @returns {Api.Seat} */
export const usualSeat = (game) => (game === "onitama" ? 2 : 1);

/** @param {Api.Game} game @param {Record<"far" | "table" | "near" | "controls" | "aside", Child>} parts */
export const layout = (game, parts) =>
  h(
    "div.match",
    { class: `of-${game}` },
    Object.entries(parts).map(([name, content]) => h(`div.${name}`, content)),
  );

/** @param {Status} status @param {Child} [unseen] It is read out first. */
export const statusBox = ({ title, detail, actions, tone }, unseen) =>
  h(
    "div.status",
    { class: tone },
    h("div", { role: "status" }, unseen, h("h2", title), h("p", detail)),
    h("div.actions", actions),
  );

/** @param {string} title @param {string} detail @param {Child[]} more */
export const about = (title, detail, ...more) =>
  h("section.about", h("div", h("h1", title), h("p.hint", detail)), more);

/** @param {string} name @param {string} label @param {() => unknown} onclick @param {boolean} [isOn] */
export const tool = (name, label, onclick, isOn) =>
  button([icon(name), label], onclick, { key: label, class: "quiet", "aria-pressed": isOn });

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
    h("div", h("strong", h("bdi", name)), h("small", material(view, seat))),
    more,
  );

/** Sounds the action that led to this position. @param {Api.View} view */
export function soundAction({ notes }) {
  sound(notes.some(({ kind }) => ["capture", "mill", "blow", "kill"].includes(kind)) ? "capture" : "move");
}
