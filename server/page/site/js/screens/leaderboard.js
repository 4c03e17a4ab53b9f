// The leaderboards: ratings in the games for two, and the best runs in Save the Tribe.

import { h } from "../dom.js";
import { empty, person, table, tabs } from "../ui/widgets.js";
import { unlessMissing } from "./shared/missing.js";

/**
 * @import { Link } from "../net/link.js"
 * @import { Catalog } from "../model/catalog.js"
 */

/** @param {Api.Tally} tally */
const tallyText = ({ wins, draws, losses }) => `${wins} / ${draws} / ${losses}`;

/** @param {Api.Ranking} ranking */
const pathOf = ({ game, variant, daily }) =>
  ["/leaderboard", daily ? "daily" : game, variant].filter(Boolean).join("/");

/** @param {Api.LeaderboardRow} record */
function figures(record) {
  if ("rating" in record) return [[h("strong", record.rating), h("small", ` ±${record.deviation}`)], tallyText(record)];
  const { match, actions, score, par } = record;
  const figure = score ?? actions;
  const linked = match ? h("a", { href: `/m/${match}` }, figure) : figure;
  return par === undefined ? [linked] : [linked, par, par - figure];
}

export class LeaderboardScreen {
  #link;
  #catalog;
  #command;
  /** @type {Api.Events["leaderboard"] | null | undefined} */
  #board;

  /** @param {Link} link @param {Catalog} catalog @param {string} [game] @param {string} [variant] */
  constructor(link, catalog, game, variant) {
    this.#link = link;
    this.#catalog = catalog;
    this.#command = /** @type {const} */ ({ cmd: "leaderboard", game: game || "morris", variant });
  }

  title() {
    return "Leaders";
  }

  async load() {
    this.#board = await unlessMissing(this.#link.fetch("leaderboard", this.#command));
  }

  view() {
    /** @type {Api.Ranking[]} */
    const rankings = this.#catalog.games.flatMap(({ game, seats, variants }) =>
      seats === 2
        ? [{ game }]
        : [
            ...variants.map(({ variant }) => ({ game, variant })),
            { game, daily: true },
            { game, daily: true, variant: "expedition" },
          ],
    );
    const links = rankings.map((ranking) => ({ href: pathOf(ranking), text: this.#catalog.title(ranking) }));
    const current = location.pathname.includes("/leaderboard/")
      ? location.pathname.replace("daily/generated", "daily")
      : links[0].href;
    const rows = this.#board?.rows ?? [];
    const heads =
      rows[0] && "rating" in rows[0]
        ? ["Rating", "Won / drawn / lost"]
        : rows[0] && "par" in rows[0]
          ? ["Score", "Par", "Short by"]
          : ["Actions"];
    const cells = rows.map((row, index) => [index + 1, person(this.#catalog, row.name), ...figures(row)]);
    const content =
      rows.length > 0 ? table("Leaders", ["#", "Player", ...heads], cells) : empty("Nobody is on it yet.");
    return h(
      "div.page",
      h("h1", "Leaders"),
      tabs("Leaderboards", links, current),
      this.#board !== undefined && h("div.panel", content),
    );
  }
}
