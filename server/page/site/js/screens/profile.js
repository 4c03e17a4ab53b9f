// One person's ratings, opponents and finished games.

import { emblem } from "../boards/picture.js";
import { openOrders } from "../dialogs/orders.js";
import { blockButton } from "../dialogs/privacy.js";
import { newChallenge } from "../dialogs/setup.js";
import { h } from "../dom.js";
import { art, button, empty, missing, person, primary, row, section } from "../ui/widgets.js";
import { counted, dateText, dotted, versus } from "../ui/words.js";
import { progressView, tallyText } from "./progress.js";
import { unlessMissing } from "./shared/missing.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Catalog } from "../model/catalog.js"
 */

/** @param {Catalog} catalog @param {Api.ProfileRecord} record */
function recordView(catalog, record) {
  const figure = "rating" in record ? record.rating : (record.score ?? record.actions);
  const detail =
    "rating" in record
      ? tallyText(record)
      : record.par
        ? `scored, with a par of ${record.par}`
        : "actions in the best run";
  const facts = h("div", h("h2", catalog.title(record)), h("strong", figure), h("small", detail));
  return h("section.panel.record", art(emblem(record.game)), facts);
}

/** @param {Api.Played} played @param {string} name */
function verdict({ seats, result, score }, name) {
  if (score === "1/2-1/2") return "Drawn";
  if (!result?.winner) return seats.length === 1 ? "Lost" : "No result";
  if (seats[0] === seats[1]) return `Player ${result.winner} won`;
  return seats[result.winner - 1] === name ? "Won" : "Lost";
}

/** @param {Catalog} catalog @param {Api.Played} played @param {string} name */
function playedRow(catalog, played, name) {
  const date = dateText(played.ended);
  const title = h("a", { href: `/m/${played.match}` }, versus(played.seats));
  const outcome = verdict(played, name);
  const detail = dotted(
    catalog.title(played),
    played.game === "tribe" && counted(played.ply, "action"),
    date,
    played.ruled && "By a ruling",
  );
  return row(emblem(played.game), title, detail, h("span.badge", { class: outcome === "Won" && "good" }, outcome));
}

/** @param {Catalog} catalog @param {Api.Trophy} trophy */
function trophyRow(catalog, trophy) {
  const title = h("a", { href: `/t/${trophy.tournament}` }, h("bdi", trophy.title));
  const detail = dotted(catalog.title(trophy), trophy.date !== null && dateText(trophy.date), trophy.season);
  return row("artifact", title, detail, h("span.badge.medal", { class: `place-${trophy.place}` }, trophy.place_text));
}

export class ProfileScreen {
  #session;
  #name;
  /** @type {Api.Profile | null | undefined} */
  #profile;

  /** @param {Session} session @param {string} name */
  constructor(session, name) {
    this.#session = session;
    this.#name = name;
  }

  title() {
    return this.#name;
  }

  async load() {
    this.#profile = await unlessMissing(this.#session.link.fetch("profile", { cmd: "profile", name: this.#name }));
  }

  /** @param {Api.Profile} profile */
  async #loadOlder(profile) {
    const older = await this.#session.link.fetch("profile", { cmd: "profile", name: this.#name, after: profile.next });
    this.#profile = { ...profile, next: older.next, history: [...profile.history, ...older.history] };
  }

  view() {
    const profile = this.#profile;
    if (profile === null) return missing("Nobody here has that name");
    if (!profile) return null;
    const { name, records, history, head_to_head } = profile;
    const games = history.map((played) => playedRow(this.#session.catalog, played, name));
    const opponents = head_to_head.map((one) =>
      h("li.row", h("div", person(this.#session.catalog, one.name)), h("small", tallyText(one))),
    );
    return h(
      "div.page",
      h(
        "div.heading",
        h("h1", h("bdi", name)),
        name !== this.#session.name &&
          h(
            "div.actions",
            primary("Challenge", () => newChallenge(this.#session, name)),
            blockButton(this.#session, name),
            this.#session.moderates && button("Moderate", () => openOrders(this.#session, name)),
          ),
      ),
      records.length > 0 &&
        h(
          "div.records",
          records.map((record) => recordView(this.#session.catalog, record)),
        ),
      profile.trophies.length > 0 &&
        section(
          "Trophies",
          h(
            "ul",
            profile.trophies.map((trophy) => trophyRow(this.#session.catalog, trophy)),
          ),
        ),
      progressView(this.#session.catalog, profile),
      opponents.length > 0 && section("Against", h("ul", opponents)),
      section(
        "Games",
        games.length > 0 ? h("ul", games) : empty("No finished games yet."),
        profile.next && button("Older games", () => this.#loadOlder(profile)),
      ),
    );
  }
}
