// The list of tournaments and seasons.

import { newTournament } from "../dialogs/setup.js";
import { h } from "../dom.js";
import { seasonPath } from "../model/tournament.js";
import { empty, primary, section } from "../ui/widgets.js";
import { tournamentRow } from "./shared/club.js";

/** @import { Session } from "../model/session.js" */

const REFRESH_MS = 5000;

export class TournamentsScreen {
  #session;
  /** @type {Api.TournamentInfo[] | undefined} */
  #all;
  /** @type {string[]} */
  #seasons = [];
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
    if (event.event !== "tournaments") return;
    this.#all = event.tournaments;
    this.#seasons = event.seasons;
  }

  view() {
    const all = this.#all;
    const seasons = this.#seasons.map((name) => h("a.button", { href: seasonPath(name) }, h("bdi", name)));
    const none = empty("There are none yet. Anyone can open a Swiss or a round robin.");
    return h(
      "div.page",
      h(
        "div.heading",
        h("h1", "Tournaments"),
        primary("New tournament", () => newTournament(this.#session, this.#seasons)),
      ),
      seasons.length > 0 && section("Seasons", h("div.actions", seasons)),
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
