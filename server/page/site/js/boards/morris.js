// A Morris board: lines cut into wood, with turned men of ivory and ebony.

import { h } from "../dom.js";
import { fileName, hasCoordinates, rankName, withPoints } from "../ui/notation.js";

/** @import { Scene, Place } from "./diagram.js" */

const SIZE = 700;
const SIDES = ["white", "black"];

/** @param {Api.Morris} view @returns {Scene} */
export function morrisScene(view) {
  const unit = view.side > 5 ? 78 : 100;
  const margin = unit * 0.5 + (hasCoordinates(view) ? 41 : 30);
  const step = (SIZE - 2 * margin) / (view.side - 1);
  /** @param {string} id */
  const centre = (id) => ({ x: margin + view.points[id][1] * step, y: margin + view.points[id][0] * step });
  /** @param {string[]} lines */
  const path = (lines) => lines.map((line) => `M${[...line].map(centre).map(({ x, y }) => `${x} ${y}`)}`).join("");

  /** @type {Place[]} */
  const places = Object.keys(view.points)
    .sort()
    .map((id) => {
      const side = view.men.findIndex((men) => men.includes(id));
      const place = {
        id,
        ...centre(id),
        label: `${withPoints(id, view)}, ${side < 0 ? "empty" : `${SIDES[side]} man`}`,
      };
      if (side < 0) return place;
      return { ...place, piece: { seat: side ? 2 : 1, art: `man-${side + 1}`, reach: view.reach[id] ?? [] } };
    });

  const closed = view.notes.flatMap((note) => (note.kind === "mill" ? note.points : []));
  const mills = view.lines.filter((line) => line.length === 3 && [...line].every((id) => closed.includes(id)));
  const edges = Array.from({ length: view.side }, (_, index) => [
    h("text.label.edge", { x: margin + index * step, y: SIZE - 21 }, fileName(index)),
    h("text.label.edge", { x: 27, y: margin + index * step + 8 }, rankName(index)),
  ]);
  const letters = places.map(({ id, x, y }) => h("text.label", { x: x + unit * 0.45, y: y - unit * 0.37 }, id));
  const ground = h(
    "g.morris",
    h("use", { href: "#wood", width: SIZE, height: SIZE }),
    mills.length > 0 && h("path.mill", { d: path(mills), "stroke-width": unit * 1.16 }),
    h("path.groove-light", { d: path(view.lines) }),
    h("path.groove", { d: path(view.lines) }),
    places.map(({ x, y }) => h("circle.pit", { cx: x, cy: y, r: unit * 0.15 })),
    h("g", { key: hasCoordinates(view) ? "edges" : "letters" }, hasCoordinates(view) ? edges : letters),
  );
  // A removal ends a turn, so the man was of the side that is now to move.
  const taken = view.last?.remove ? { id: view.last.remove, art: `man-${view.turn}` } : null;
  return { width: SIZE, height: SIZE, unit, isRound: true, ground, places, taken };
}
