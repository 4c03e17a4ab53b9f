// The latest results, which fill the TV and the projector while no game is on.

import { h } from "../../dom.js";
import { scoreText } from "../../ui/words.js";

/** @import { Catalog } from "../../model/catalog.js" */

const SHOWN = 6;

/** @param {Catalog} catalog @param {Api.Played[]} results */
export function resultsView(catalog, results) {
  const lines = results
    .filter(({ seats }) => seats.length === 2)
    .slice(0, SHOWN)
    .map((played) => {
      const { match, seats, score, ruled } = played;
      const names = [
        h("bdi", seats[0]),
        h("strong", scoreText(score), ruled && h("small", " ruling")),
        h("bdi", seats[1]),
      ];
      return h("div.pairing", h("a", { href: `/m/${match}`, title: catalog.title(played) }, names));
    });
  return lines.length > 0 && h("section.panel.results", h("h2", "Latest results"), lines);
}
