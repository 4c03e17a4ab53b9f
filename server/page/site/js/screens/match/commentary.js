// Commentary beside a board: who stands better, and each turning point.

import { h } from "../../dom.js";

/** @param {import("../../model/match.js").Match} match @param {(ply: number) => void} step */
export function commentaryView({ commentary }, step) {
  if (!commentary) return null;
  const points = commentary.turning_points.map(({ ply, text }) =>
    h("li", { key: ply }, h("button", { type: "button", onclick: () => step(ply) }, text)),
  );
  return h(
    "section.panel.commentary",
    { "aria-label": "Commentary" },
    h("h2", commentary.text),
    h("ul", points.reverse()),
  );
}
