// One tournament: entering it, its standings, each round's boards, and the arbiter's controls.

import * as arbiter from "../dialogs/arbiter.js";
import { act } from "../dialogs/name.js";
import { h } from "../dom.js";
import { seasonPath } from "../model/tournament.js";
import { go } from "../router.js";
import { confirm } from "../ui/dialog.js";
import { saveFile } from "../ui/file.js";
import { invitation } from "../ui/invite.js";
import { button, empty, iconButton, missing, person, primary, section, table } from "../ui/widgets.js";
import { counted, dateText, dotted, scoreText, versus } from "../ui/words.js";
import { newsView, outlookView, podiumView } from "./shared/club.js";
import { unlessMissing } from "./shared/missing.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Catalog } from "../model/catalog.js"
 */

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
      mayRemove && iconButton("close", `Remove ${name}`, () => arbiter.remove(send, tournament, name)),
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
      { class: board.struck && "struck" },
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
  const again = async () => {
    const reply = await send({ cmd: "tournament_again" });
    if (reply.event === "tournament") go(`/t/${reply.tournament}`);
  };
  const buttons = [
    can(tournament, "again") && primary("Again", again),
    can(tournament, "start") && primary("Start", () => arbiter.start(send, tournament)),
    can(tournament, "pause") && button("Pause before the next round", () => send({ cmd: "tournament_pause" })),
    can(tournament, "resume") && primary("Resume", () => send({ cmd: "tournament_resume" })),
    can(tournament, "add") && button("Add a computer", () => arbiter.addComputer(send, catalog)),
    can(tournament, "title") && button("Rename", () => arbiter.rename(send, tournament.title)),
    can(tournament, "season") && button("Season", () => arbiter.setSeason(send, tournament.season ?? "")),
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
    const detail = "A game that you are playing goes on. You are not paired again, and may lose those that are left.";
    if (stage === "open" || (await confirm("Withdraw?", detail, "Withdraw")))
      await send({ cmd: "tournament_withdraw" });
  };
  return [
    (isOpenToGuest || can(tournament, "enter")) &&
      primary(hasEntered ? "I am back" : "Enter", () => send({ cmd: "tournament_enter" })),
    can(tournament, "withdraw") && button("Withdraw", withdraw),
  ];
}

/** @param {import("../model/tournament.js").Tournament} tournament */
function noticesView(tournament) {
  const { stage, commentary, wait_ms, rounds_text, your_notice } = tournament;
  const lines = [
    your_notice && h("p", { role: "status" }, your_notice),
    wait_ms !== null && h("p", outlookView(tournament)),
    rounds_text && h("p", rounds_text),
    commentary && stage !== "finished" && h("p", "Spectators get the engine's commentary. The players never do."),
  ];
  return lines.some(Boolean) && h("div.panel", lines);
}

export class TournamentScreen {
  #session;
  #id;
  #isMissing = false;

  /** @param {Session} session @param {string} id */
  constructor(session, id) {
    this.#session = session;
    this.#id = id.toLowerCase();
  }

  get #tournament() {
    return this.#session.tournaments.get(this.#id);
  }

  title() {
    return this.#tournament?.title ?? "Tournament";
  }

  async load() {
    this.#isMissing = !(await unlessMissing(
      this.#session.link.fetch("tournament", { cmd: "tournament", tournament: this.#id }),
    ));
  }

  close() {
    this.#session.link.send({ cmd: "tournament_unfollow", tournament: this.#id });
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
    if (!tournament) return this.#isMissing && missing("There is no such tournament");
    /** @type {arbiter.Send} */
    const send = (command) => act(this.#session, { ...command, tournament: this.#id });
    const { title, stage, organiser, games, starts_at, season, date } = tournament;
    const facts = dotted(
      tournament.stage_text,
      stage !== "open" && date !== null && dateText(date),
      tournament.format_text,
      this.#session.catalog.describe(tournament),
      tournament.clock === null && "No clock",
      stage === "open" &&
        tournament.rounds_chosen !== null &&
        !tournament.rounds_text &&
        counted(tournament.rounds_chosen, "round"),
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
          season && h("a.button", { href: seasonPath(season) }, "Season: ", h("bdi", season)),
          h("a.button", { href: `/tv/${this.#id}` }, "Projector view"),
        ),
      ),
      podiumView(tournament),
      newsView(tournament),
      noticesView(tournament),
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
