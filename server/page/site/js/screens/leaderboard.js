// The leaderboards: ratings in the games for two, and the shortest runs in Save the Tribe.

import { h } from "../dom.js";
import { session } from "../model/session.js";
import { empty, person, table, tabs } from "../ui/widgets.js";
import { gameTitle } from "../ui/words.js";
import { unlessMissing } from "./missing.js";

/** @param {Api.Tally} tally */
const tallyText = ({ wins, draws, losses }) => `${wins} / ${draws} / ${losses}`;

/** @param {Api.Ranking} ranking */
const pathOf = ({ game, variant, daily }) =>
  ["/leaderboard", daily ? "daily" : game, variant].filter(Boolean).join("/");

/** @param {Api.Rating | Api.Run} merit */
function figures(merit) {
  if ("rating" in merit) return [[h("strong", merit.rating), h("small", ` ±${merit.deviation}`)], tallyText(merit)];
  return [merit.match ? h("a", { href: `/m/${merit.match}` }, merit.actions) : merit.actions];
}

export class LeaderboardScreen {
  #command;
  /** @type {Api.Events["leaderboard"] | null | undefined} */
  #board;

  /** @param {string} [game] @param {string} [variant] */
  constructor(game, variant) {
    this.#command = { cmd: "leaderboard", game: game || "morris", variant };
  }

  title() {
    return "Leaders";
  }

  async load() {
    this.#board = await unlessMissing(session.fetch("leaderboard", this.#command));
  }

  view() {
    /** @type {Api.Ranking[]} */
    const rankings = session.games.flatMap(({ game, seats, variants }) =>
      seats === 2 ? [{ game }] : [...variants.map(({ variant }) => ({ game, variant })), { game, daily: true }],
    );
    const links = rankings.map((ranking) => ({ href: pathOf(ranking), text: gameTitle(ranking) }));
    const current = location.pathname.includes("/leaderboard/") ? location.pathname : links[0].href;
    const rows = this.#board?.rows ?? [];
    const heads = rows[0] && "rating" in rows[0] ? ["Rating", "Won / drawn / lost"] : ["Actions"];
    const cells = rows.map((row, index) => [index + 1, person(row.name), ...figures(row)]);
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
