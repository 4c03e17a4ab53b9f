// A season: its table of points, and its tournaments.

import { h } from "../dom.js";
import { saveFile } from "../ui/file.js";
import { button, empty, missing, person, section, table } from "../ui/widgets.js";
import { tournamentRow } from "./shared/club.js";
import { unlessMissing } from "./shared/missing.js";

/** @import { Session } from "../model/session.js" */

export class SeasonScreen {
  #session;
  #name = new URLSearchParams(location.search).get("name") ?? "";
  /** Null if there is no such season. @type {Api.Season | null | undefined} */
  #season;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  title() {
    return this.#season?.season ?? "Season";
  }

  async load() {
    this.#season = await unlessMissing(this.#session.link.fetch("season", { cmd: "season", season: this.#name }));
  }

  async #download() {
    const reply = await this.#session.link.fetch("export", { cmd: "season_export", season: this.#name });
    saveFile("file" in reply ? reply.file : "season.csv", reply.text);
  }

  view() {
    const season = this.#season;
    if (!season) return season === null && missing("There is no such season");
    const { catalog } = this.#session;
    const rows = season.rows.map(({ place, name, points, wins, results }) => [
      place,
      person(catalog, name ?? ""),
      h("strong", points),
      wins,
      results.filter((points) => points !== null).length,
    ]);
    const all = [...season.tournaments, ...season.coming].reverse();
    const projected = season.tournaments.at(-1) ?? all[0];
    return h(
      "div.page.broad",
      h(
        "div.heading",
        h("div", h("h1", h("bdi", season.season)), h("p.hint", `Season · ${season.progress_text}`)),
        h("div.actions", h("a.button", { href: `/tv/${projected.tournament}` }, "Projector view")),
      ),
      h(
        "div.halves",
        section(
          "Table",
          rows.length > 0
            ? table("Season", ["#", "Player", "Points", "Won", "Played"], rows)
            : empty("A tournament's points count once it has finished."),
          rows.length > 0 &&
            h(
              "div.actions",
              button("Table (CSV)", () => this.#download()),
            ),
        ),
        section(
          "Tournaments",
          h(
            "ul",
            all.map((info) => tournamentRow(catalog, info)),
          ),
        ),
      ),
    );
  }
}
