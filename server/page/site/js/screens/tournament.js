// One tournament: entering it, its standings, each round's boards, and the arbiter's controls.

import * as arbiter from "../dialogs/arbiter.js";
import { act } from "../dialogs/name.js";
import { h } from "../dom.js";
import { isLatecomer } from "../model/tournament.js";
import { go } from "../router.js";
import { confirm } from "../ui/dialog.js";
import { saveFile } from "../ui/file.js";
import { invitation } from "../ui/invite.js";
import { art, button, empty, iconButton, missing, person, primary, section, table } from "../ui/widgets.js";
import { counted, dotted, scoreText, versus } from "../ui/words.js";
import { unlessMissing } from "./shared/missing.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Catalog } from "../model/catalog.js"
 */

/** Who has won, or why it stands still. @param {Api.Tournament} tournament */
export const newsView = ({ news, winners }) =>
  news && (winners.length > 0 ? h("p.winner", art("artifact"), h("span", news)) : h("p.news", news));

/** @param {Api.Tournament} tournament @param {string} verb */
const can = (tournament, verb) => tournament.can.includes(`tournament_${verb}`);

/** @param {Catalog} catalog @param {Api.Tournament} tournament @param {arbiter.Send} send */
function standingsView(catalog, tournament, send) {
  const { standings, format, stage, removed } = tournament;
  if (standings.length === 0) return empty("Nobody has entered yet.");
  const [tieBreak, tieBreakName] =
    format === "swiss"
      ? /** @type {const} */ (["buchholz", "Buchholz"])
      : /** @type {const} */ (["sonneborn_berger", "S-B"]);
  const heads = ["#", "Player", "Points", tieBreakName, "Wins"];
  const rows = standings.map((row) => {
    const mayRemove = can(tournament, "remove") && !removed.includes(row.name);
    const name = row.name ?? "";
    const entrant = h(
      "div.entrant",
      h(
        "span",
        person(catalog, name),
        row.withdrawn && h("small", ` ${row.status ?? "withdrawn"}${row.struck ? ", struck" : ""}`),
      ),
      mayRemove && iconButton("close", `Remove ${name}`, () => arbiter.remove(send, name)),
    );
    return [row.place ?? "–", entrant, h("strong", row.points), row[tieBreak], row.wins];
  });
  const shown = stage === "open" ? 2 : heads.length;
  return table(
    "Standings",
    heads.slice(0, shown),
    rows.map((cells) => cells.slice(0, shown)),
  );
}

/** @param {Api.Tournament} tournament @param {arbiter.Send} send */
function roundsView(tournament, send) {
  /** @param {Api.Board} board */
  const line = (board) => {
    const { match, seats, score, remark } = board;
    const outcome = h(
      "strong",
      { class: !score && "live" },
      score ? scoreText(score) : "playing",
      remark && h("small", ` ${remark}`),
    );
    return h(
      "div.pairing",
      h("a", { href: `/m/${match}` }, h("bdi", seats[0]), outcome, h("bdi", seats[1])),
      can(tournament, "result") &&
        iconButton("edit", `Set the result of ${versus(seats)}`, () => arbiter.setResult(send, board)),
    );
  };
  const rounds = tournament.pairings.map(({ boards, byes }, index) =>
    section(`Round ${index + 1}`, boards.map(line), byes.length > 0 && empty(`Bye: ${byes.join(", ")}`)),
  );
  return rounds.reverse();
}

/** @param {Catalog} catalog @param {Api.Tournament} tournament @param {arbiter.Send} send */
function arbiterView(catalog, tournament, send) {
  const cancel = async () => (await arbiter.cancel(send)) && tournament.stage === "open" && go("/tournaments");
  const buttons = [
    can(tournament, "start") && primary("Start", () => arbiter.start(send)),
    can(tournament, "pause") && button("Pause before the next round", () => send({ cmd: "tournament_pause" })),
    can(tournament, "resume") && primary("Resume", () => send({ cmd: "tournament_resume" })),
    can(tournament, "add") && button("Add a computer", () => arbiter.addComputer(send, catalog)),
    can(tournament, "title") && button("Rename", () => arbiter.rename(send, tournament.title)),
    can(tournament, "cancel") && button("Call it off", cancel),
    ...tournament.removed.map(
      (name) =>
        name &&
        can(tournament, "readmit") &&
        button(`Readmit ${name}`, () => send({ cmd: "tournament_readmit", name })),
    ),
  ];
  return buttons.some(Boolean) && section("Arbiter", h("div.actions", buttons));
}

/** @param {Api.Tournament} tournament @param {arbiter.Send} send @param {string | null} me */
function entryView(tournament, send, me) {
  const { stage, format, standings } = tournament;
  const hasEntered = standings.some(({ name }) => name === me);
  const isOpenToGuest = me === null && (stage === "open" || (stage === "running" && format === "swiss"));
  const withdraw = async () => {
    const detail = "You are not paired again, and you may lose your remaining games.";
    if (stage === "open" || (await confirm("Withdraw?", detail, "Withdraw")))
      await send({ cmd: "tournament_withdraw" });
  };
  return [
    (isOpenToGuest || can(tournament, "enter")) &&
      primary(hasEntered ? "I'm back" : "Enter", () => send({ cmd: "tournament_enter" })),
    can(tournament, "withdraw") && button("Withdraw", withdraw),
  ];
}

/** @param {Api.Tournament} tournament @param {string | null} me */
function latecomerView(tournament, me) {
  const { round, rounds } = tournament;
  if (me === null || !isLatecomer(tournament, me)) return null;
  const text =
    round < rounds
      ? "You play from the next round. Your game will open by itself."
      : "The last round is already paired, so there is no game left for you.";
  return h("p.panel", { role: "status" }, text);
}

export class TournamentScreen {
  #session;
  #id;
  /** Null if there is no such tournament. @type {Api.Tournament | null | undefined} */
  #tournament;

  /** @param {Session} session @param {string} id */
  constructor(session, id) {
    this.#session = session;
    this.#id = id.toLowerCase();
  }

  title() {
    return this.#tournament?.title ?? "Tournament";
  }

  async load() {
    this.#tournament = await unlessMissing(
      this.#session.link.fetch("tournament", { cmd: "tournament", tournament: this.#id }),
    );
  }

  close() {
    this.#session.link.send({ cmd: "tournament_unfollow", tournament: this.#id });
  }

  /** @param {Api.Event} event */
  receive(event) {
    if (event.event === "tournament" && event.tournament === this.#id) this.#tournament = event;
  }

  /** @param {"csv" | "games"} format */
  async #download(format) {
    const reply = await this.#session.link.fetch("export", {
      cmd: "tournament_export",
      tournament: this.#id,
      format,
    });
    saveFile("file" in reply ? reply.file : this.#id, reply.text);
  }

  view() {
    const tournament = this.#tournament;
    if (!tournament) return tournament === null && missing("There is no such tournament");
    /** @type {arbiter.Send} */
    const send = (command) => act(this.#session, { ...command, tournament: this.#id });
    const { title, stage, organiser, games, starts_at } = tournament;
    const facts = dotted(
      tournament.stage_text,
      tournament.format_text,
      this.#session.catalog.describe(tournament),
      games > 1 && `${games} games a pairing`,
      stage === "open" && starts_at !== null && `Starts at ${counted(starts_at, "player")}`,
    );
    const bring = section(
      "Bring players",
      invitation(this.#session.sharing, "Link to this tournament", location.pathname),
      h("p.hint", `Its id is ${this.#id}. Each of your games opens by itself when its round begins.`),
    );
    const downloads = h(
      "div.actions",
      button("Crosstable (CSV)", () => this.#download("csv")),
      button("All games", () => this.#download("games")),
    );
    return h(
      "div.page.broad",
      h(
        "div.heading",
        h("div", h("h1", h("bdi", title)), h("p.hint", facts, " · Run by ", h("bdi", organiser))),
        h(
          "div.actions",
          entryView(tournament, send, this.#session.name),
          h("a.button", { href: `/tv/${this.#id}` }, "Projector view"),
        ),
      ),
      newsView(tournament),
      latecomerView(tournament, this.#session.name),
      arbiterView(this.#session.catalog, tournament, send),
      h(
        "div.halves",
        section(
          stage === "open" ? "Entered" : "Standings",
          standingsView(this.#session.catalog, tournament, send),
          stage !== "open" && downloads,
        ),
        h("div.stack", stage === "open" ? bring : roundsView(tournament, send)),
      ),
    );
  }
}
