// The way in to lessons, rules, puzzles and analysis, for each game.

import { importGame } from "../../dialogs/import.js";
import { h } from "../../dom.js";
import { button, cover } from "../../ui/widgets.js";

/**
 * @import { Link } from "../../net/link.js"
 * @import { Catalog } from "../../model/catalog.js"
 */

/** @param {string} href @param {string} text @param {string} [kind] */
const linkButton = (href, text, kind) => h("a.button", { href, class: kind }, text);

/** @param {Api.GameInfo} info */
function tile({ game, title, seats }) {
  const puzzles = game === "morris" ? "six" : game;
  const study = seats === 2 && [
    linkButton(`/puzzles/${puzzles}/rated`, "Puzzles"),
    linkButton(`/analysis?game=${game}`, "Analysis"),
  ];
  return h(
    "section.tile",
    { "aria-label": title },
    cover(game),
    h("div", h("h2", title), h("p", "Learn it on the board, in two minutes.")),
    h(
      "div.actions.pairs",
      linkButton(`/learn/${game}`, "Lesson", "primary"),
      linkButton(`/rules/${game}`, "Rules"),
      study || [
        linkButton(`/learn/${game}/expedition`, "Expedition lesson", "primary"),
        linkButton(`/rules/${game}/expedition`, "Expedition rules"),
      ],
    ),
  );
}

export class LearnScreen {
  #link;
  #catalog;
  /** @param {Link} link @param {Catalog} catalog */
  constructor(link, catalog) {
    this.#link = link;
    this.#catalog = catalog;
  }

  title() {
    return "Learn";
  }

  view() {
    const text = "Paste a game or a position, have it reviewed, and keep it with your variations and comments.";
    return h(
      "div.lobby",
      h("h1.spoken", "Learn"),
      h("div.tiles", this.#catalog.games.map(tile)),
      h(
        "section.panel.across",
        h(
          "div.heading",
          h("div", h("h2", "Studies"), h("p.hint", text)),
          h(
            "div.actions",
            button("Import", () => importGame(this.#link)),
            linkButton("/s", "Your studies"),
          ),
        ),
      ),
    );
  }
}
