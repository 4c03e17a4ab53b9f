// The list of tournaments.

import { emblem } from "../boards/picture.js";
import { newTournament } from "../dialogs/setup.js";
import { h } from "../dom.js";
import { empty, primary, row } from "../ui/widgets.js";
import { counted, dotted } from "../ui/words.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Catalog } from "../model/catalog.js"
 */

const REFRESH_MS = 5000;

/** @param {Catalog} catalog @param {Api.TournamentInfo} info */
export function tournamentRow(catalog, info) {
  const detail = dotted(
    info.stage_text,
    info.format_text,
    catalog.describe(info),
    counted(info.players, "player"),
    `id ${info.tournament}`,
  );
  const open = h("a.button", { href: `/t/${info.tournament}`, class: info.stage === "open" && "primary" }, "Open");
  return row(emblem(info.game), h("bdi", info.title), detail, open);
}

export class TournamentsScreen {
  #session;
  /** @type {Api.TournamentInfo[] | undefined} */
  #all;
  #timer = setInterval(() => this.load(), REFRESH_MS);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  title() {
    return "Tournaments";
  }

  load() {
    this.#session.link.send({ cmd: "tournaments" });
  }

  close() {
    clearInterval(this.#timer);
  }

  /** @param {Api.Event} event */
  receive(event) {
    if (event.event === "tournaments") this.#all = event.tournaments;
  }

  view() {
    const all = this.#all;
    const none = empty("There are none yet. Anyone can open a Swiss or a round robin.");
    return h(
      "div.page",
      h(
        "div.heading",
        h("h1", "Tournaments"),
        primary("New tournament", () => newTournament(this.#session)),
      ),
      all &&
        h(
          "div.panel",
          all.length > 0
            ? h(
                "ul",
                all.map((info) => tournamentRow(this.#session.catalog, info)),
              )
            : none,
        ),
    );
  }
}
