// A position of any game as a picture that cannot be played on.

import { h } from "../dom.js";
import { art } from "../ui/widgets.js";
import { sideName } from "../ui/words.js";
import { DESERT, desert } from "./desert.js";
import { diagram } from "./diagram.js";
import { morrisScene } from "./morris.js";
import { onitamaScene } from "./onitama.js";

/** @import { Marks } from "./diagram.js" */

/** @param {Api.Morris | Api.Onitama} view @param {Marks} marks */
export const sceneOf = (view, marks) => (view.game === "morris" ? morrisScene(view) : onitamaScene(view, marks));

/** The drawing that stands for a seat's pieces. @param {Api.Game} game @param {number} seat */
export const emblem = (game, seat = 1) =>
  ({ morris: `man-${seat}`, onitama: `master-${seat}`, tribe: "soldier" })[game];

/** A side's name, after its piece. @param {Api.Game} game @param {number} seat */
export const sideLabel = (game, seat) => [art(emblem(game, seat)), sideName(seat)];

/** A screen of many boards then redraws only the one that has changed. @type {WeakMap<Api.View, import("../dom.js").Tag>} */
const drawn = new WeakMap();

/** @param {Api.Position} position */
export function picture({ view, ply }) {
  const tag = drawn.get(view) ?? draw(view, { motion: ply, wide: true });
  drawn.set(view, tag);
  return tag;
}

/** @param {Api.View} view @param {Marks} marks */
function draw(view, marks) {
  /** @param {{ width: number, height: number }} size @param {import("../dom.js").Child} content */
  const frame = ({ width, height }, content) =>
    h("svg.board.small", { key: view.game, viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, content);
  if (view.game === "tribe") return frame({ width: DESERT, height: DESERT }, desert(view, marks));
  const scene = sceneOf(view, marks);
  return frame(scene, diagram(view, scene, marks));
}
