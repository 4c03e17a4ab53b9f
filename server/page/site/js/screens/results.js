// The latest results, which fill the TV and the wall while no game is on.

import { h } from "../dom.js";
import { gameTitle, score } from "../ui/words.js";

const SHOWN = 6;

/** @param {Api.Played[]} results */
export function resultsView(results) {
  const lines = results
    .filter(({ seats }) => seats.length === 2)
    .slice(0, SHOWN)
    .map((played) => {
      const { match, seats, result } = played;
      const names = [h("bdi", seats[0]), h("strong", score(result)), h("bdi", seats[1])];
      return h("div.pairing", h("a", { href: `/m/${match}`, title: gameTitle(played) }, names));
    });
  return lines.length > 0 && h("section.panel.results", h("h2", "Latest results"), lines);
}
