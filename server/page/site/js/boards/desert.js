// Draws a position of Save the Tribe: the map, or the fight or the shop that covers it.

import { h } from "../dom.js";
import { slideStyle, sprite } from "./diagram.js";
import { caveMarks, movesRow, placeCard, staminaPips } from "./expedition.js";

/** @import { Child } from "../dom.js" */

export const DESERT = 700;
const MARGIN = 14;

/** @param {Api.Tribe} view */
export const cellSize = (view) => (DESERT - 2 * MARGIN) / view.side;

/** @param {Api.Tribe} view @param {Api.Cell} cell */
export function cellCentre(view, [row, column]) {
  return { x: MARGIN + (column - 0.5) * cellSize(view), y: MARGIN + (row - 0.5) * cellSize(view) };
}

/** @param {Api.Tribe} view @param {Api.Cave} cave */
function caveView(view, cave) {
  const { cell, monster, state, artifact } = cave;
  const { x, y } = cellCentre(view, cell);
  return h(
    "g",
    { transform: `translate(${x} ${y})` },
    artifact && sprite("glow", { x: 0, y: 0 }, 150),
    sprite("cave", { x: 0, y: -2 }, 100),
    state === "cleared"
      ? sprite("bones", { x: 0, y: 22 }, 46)
      : sprite(`monster-${monster}`, { x: 0, y: 10 }, 70, { class: state }),
    artifact && sprite("artifact", { x: 0, y: -42 }, 40),
    h("circle.tag", { cx: -33, cy: -30, r: 14, class: state }),
    h("text.number", { x: -33, y: -23, class: state }, monster),
    state === "locked" && sprite("lock", { x: 33, y: 29 }, 32),
    caveMarks(cave),
  );
}

/** @param {number} x @param {string} name @param {number} health @param {number} full */
const healthBar = (x, name, health, full) =>
  h(
    "g",
    { key: x, transform: `translate(${x} 556)` },
    h("text.caption", { y: 0 }, name),
    h("rect.bar", { x: -125, y: 20, width: 250, height: 40, rx: 8 }),
    h("rect.life", { x: -121, y: 24, width: (242 * health) / full, height: 32, rx: 5 }),
    h("text.amount", { y: 49 }, `${health} / ${full}`),
  );

/** @param {Api.Tribe} view @param {NonNullable<Api.Tribe["fight"]>} fight @param {number | undefined} motion */
function fightView(view, { monster, health, strength }, motion) {
  const blow = motion !== undefined && view.notes.find((note) => note.kind === "blow" || note.kind === "round");
  const dealt = blow && blow.kind === "round" && blow.dealt;
  const isHit = blow && dealt !== 0;
  const { name, foe } = view.caves[monster - 1];
  const healed = motion !== undefined && view.notes.find((note) => note.kind === "healed");
  const key = blow ? motion : "still";
  return h(
    "g.encounter",
    h("use", { href: "#cavern", width: DESERT, height: DESERT }),
    sprite("soldier", { x: 185, y: 370 }, 270, { key: `soldier ${key}`, class: isHit && "lunge" }),
    sprite(`monster-${monster}`, { x: 505, y: 345 }, 320, { key: `monster ${key}`, class: isHit && "recoil" }),
    healthBar(185, "Soldier", view.soldier.health, view.soldier.max_health),
    healthBar(505, `${monster} · ${name}`, health, strength),
    foe && h("g", { transform: `translate(${DESERT / 2} 112)` }, movesRow(foe.moves, true)),
    view.expedition && h("g", { transform: "translate(185 650)" }, staminaPips(view.expedition)),
    Boolean(dealt) && h("text.float", { key: `dealt ${motion}`, x: 505, y: 230 }, `−${dealt}`),
    blow && Boolean(blow.taken) && h("text.float", { key: motion, x: 185, y: 230 }, `−${blow.taken}`),
    healed && h("text.float.good", { key: motion, x: 185, y: 230 }, `+${healed.amount}`),
  );
}

/** @param {string} who @param {string} what @param {string} caption */
const meetingView = (who, what, caption) =>
  h(
    "g.encounter",
    { key: what },
    h("use", { href: "#cavern", width: DESERT, height: DESERT }),
    what === "artifact" && sprite("glow", { x: 480, y: 340 }, 460),
    sprite(who, { x: 185, y: 370 }, 270),
    sprite(what, { x: 480, y: 345 }, what === "artifact" ? 220 : 320),
    h("text.caption", { x: DESERT / 2, y: 590 }, caption),
  );

/** @param {Api.Tribe} view @param {number | undefined} motion */
function encounter(view, motion) {
  if (view.fight) return fightView(view, view.fight, motion);
  if (view.mode === "shop") return meetingView("soldier", "merchant", "The merchant");
  return (
    view.notes.find((note) => note.kind === "artifact") && meetingView("soldier", "artifact", "The artifact is yours")
  );
}

/**
 * @param {Api.Tribe} view
 * @param {{ motion?: number, from?: Api.Cell | null, goal?: Api.Cell | null, chosen?: import("./expedition.js").Place }} marks
 * `from` is where the soldier was.
 * @returns {Child}
 */
export function desert(view, { motion, from, goal, chosen }) {
  const unit = cellSize(view);
  const here = cellCentre(view, view.soldier.cell);
  const lines = Array.from({ length: view.side - 1 }, (_, index) => MARGIN + (index + 1) * unit);
  const length = DESERT - 2 * MARGIN;
  return h(
    "g.desert",
    h("use", { href: "#dunes", width: DESERT, height: DESERT }),
    h("path.track", { d: lines.map((at) => `M${at} ${MARGIN}v${length}M${MARGIN} ${at}h${length}`).join("") }),
    view.caves.map((cave) => caveView(view, cave)),
    sprite(view.spring.spent ? "dry-spring" : "spring", cellCentre(view, view.spring.cell), unit),
    view.merchant && sprite("merchant", cellCentre(view, view.merchant.cell), unit),
    goal && sprite("target-piece", cellCentre(view, goal), unit, { key: "goal" }),
    sprite(view.soldier.health > 0 ? "soldier" : "bones", here, unit, {
      key: `soldier ${view.soldier.cell}`,
      class: motion !== undefined && from && "slide",
      style: from && slideStyle(cellCentre(view, from), here),
    }),
    chosen && [sprite("target-piece", cellCentre(view, chosen.cell), unit), placeCard(chosen, view, DESERT)],
    encounter(view, motion),
  );
}

/** The position in words, for a screen reader. @param {Api.Tribe} view */
export function describeDesert({ soldier, caves, spring, merchant, fight, expedition }) {
  const where = (/** @type {Api.Cell} */ [row, column]) => `row ${row}, column ${column}`;
  if (fight) {
    const { name, foe } = caves[fight.monster - 1];
    const moves = foe
      ? ` Its next moves: ${foe.moves.map(({ text }) => text).join(", ")}. Your stamina: ${expedition?.stamina}.`
      : "";
    return `A fight with the ${name}, which has ${fight.health} of ${fight.strength} health.${moves}`;
  }
  return [
    `The soldier is at ${where(soldier.cell)}.`,
    ...caves.map((cave) => `Cave ${cave.monster}, ${cave.state}: ${where(cave.cell)}, the ${cave.name}'s.`),
    `The spring${spring.spent ? ", dry" : ""}: ${where(spring.cell)}.`,
    merchant ? `The merchant: ${where(merchant.cell)}.` : "",
  ].join(" ");
}
