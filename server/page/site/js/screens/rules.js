// The rules, in the server's words, and how to play them here.

import { h } from "../dom.js";
import { openDialog } from "../ui/dialog.js";
import { pointsChoice } from "../ui/notation.js";
import { cover, tabs } from "../ui/widgets.js";
import { unlessMissing } from "./shared/missing.js";

/**
 * @import { Link } from "../net/link.js"
 * @import { Catalog } from "../model/catalog.js"
 */

const PIECES =
  "Tap a piece and then its destination, or drag it. Tap an opposing piece to see its reach. " +
  "A move chosen during the other side's turn is played as soon as it can be.";
const ON_THE_BOARD = ["Tab, arrows, Enter", "move about the board and choose"];
const STEPPING = [", . Home End", "step through the moves"];

/** @type {Record<string, { pointer: string, keys: string[][] } | undefined>} */
const CONTROLS = {
  morris: { pointer: PIECES, keys: [ON_THE_BOARD, ["a, or d6", "choose a point by its name"], STEPPING] },
  onitama: { pointer: PIECES, keys: [ON_THE_BOARD, ["1 2", "choose a card"], ["v", "turn the board"], STEPPING] },
  tribe: {
    pointer:
      "Tap any place on the map, and the soldier walks there. In an expedition, the first tap on a place shows what it holds.",
    keys: [["W A S D, arrows", "walk"], ["1 to 5", "fight and buy"], STEPPING],
  },
};

/** @param {string} game @param {Api.Events["rules"]} rules */
function rulesView(game, { paragraphs, variant }) {
  const controls = CONTROLS[game];
  const keys = controls?.keys.map(([key, does]) => [h("dt", h("kbd", key)), h("dd", does)]);
  return h(
    "div.prose",
    paragraphs.map((text) => h("p", text)),
    h(
      "p",
      h(
        "a",
        { href: variant === "expedition" ? `/learn/${game}/${variant}` : `/learn/${game}` },
        "Learn it on the board, in two minutes",
      ),
    ),
    h("h3", "Playing here"),
    h("p", controls?.pointer),
    h("dl", keys),
    game === "morris" && pointsChoice(),
  );
}

/** @param {Link} link @param {Api.Terms} terms */
export async function showRules(link, { game, variant }) {
  const rules = await link.fetch("rules", { cmd: "rules", game, variant });
  await openDialog({ title: rules.title, body: () => rulesView(game, rules) });
}

export class RulesScreen {
  #link;
  #catalog;
  #game;
  #variant;
  /** @type {Api.Events["rules"] | null} */
  #rules = null;

  /** @param {Link} link @param {Catalog} catalog @param {string} [game] @param {string} [variant] */
  constructor(link, catalog, game, variant) {
    this.#link = link;
    this.#catalog = catalog;
    // The server refuses one that it does not have.
    this.#game = /** @type {Api.Game} */ (game || "morris");
    this.#variant = variant;
  }

  title() {
    return "Rules";
  }

  async load() {
    this.#rules = await unlessMissing(
      this.#link.fetch("rules", { cmd: "rules", game: this.#game, variant: this.#variant }),
    );
  }

  view() {
    // Beside the expedition, only Morris has rules that differ by variant.
    const links = this.#catalog.games.flatMap(({ game, title, variants }) =>
      game === "morris"
        ? variants.map(({ variant, title }) => ({ href: `/rules/${game}/${variant}`, text: title }))
        : [{ href: `/rules/${game}`, text: title }],
    );
    links.push({
      href: "/rules/tribe/expedition",
      text: this.#catalog.title({ game: "tribe", variant: "expedition" }),
    });
    const current = (links.find(({ href }) => href.startsWith(location.pathname)) ?? links[0]).href;
    const rules = this.#rules;
    return h(
      "div.page",
      h("h1", "Rules"),
      tabs("Games", links, current),
      rules && h("article.panel.rules", cover(this.#game), h("h2", rules.title), rulesView(this.#game, rules)),
    );
  }
}
