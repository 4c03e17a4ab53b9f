// Commentary beside a board: who stands better, and each turning point.

import { h } from "../../dom.js";
import { turningText } from "../../ui/notation.js";

/** @param {import("../../model/match.js").Match} match @param {(ply: number) => void} step */
export function commentaryView({ commentary }, step) {
  if (!commentary) return null;
  const points = commentary.turning_points.map((point) =>
    h("li", { key: point.ply }, h("button", { type: "button", onclick: () => step(point.ply) }, turningText(point))),
  );
  return h(
    "section.panel.commentary",
    { "aria-label": "Commentary" },
    h("h2", commentary.text),
    h("ul", points.reverse()),
  );
}
