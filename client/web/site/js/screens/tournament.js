// One tournament: entering it, its standings, and each round's boards.

import { act } from "../dialogs/name.js";
import { levelLabels } from "../dialogs/setup.js";
import { h } from "../dom.js";
import { session } from "../model/session.js";
import { go } from "../router.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { art, button, choices, copyable, empty, notice, person, primary, section, table } from "../ui/widgets.js";
import { dotted, formatText, score, shareLink, stageText, termsText } from "../ui/words.js";
import { unlessMissing } from "./missing.js";

/** @param {Api.Tournament} tournament */
export const winnerView = ({ stage, standings, round }) =>
  stage === "finished" && round > 0 && h("p.winner", art("artifact"), h("bdi", standings[0].name), " wins");

/** @param {Api.Tournament} tournament */
function standingsView({ standings, format, stage }) {
  if (standings.length === 0) return empty("Nobody has entered yet.");
  const tieBreak = format === "swiss" ? "buchholz" : "sonneborn_berger";
  const heads = ["#", "Player", "Points", format === "swiss" ? "Buchholz" : "Sonneborn-Berger", "Wins"];
  const rows = standings.map((row, index) => {
    const name = [person(row.name), row.withdrawn && h("small", " withdrawn")];
    return [index + 1, name, h("strong", row.points), row[tieBreak], row.wins];
  });
  const shown = stage === "open" ? 2 : heads.length;
  return table(
    "Standings",
    heads.slice(0, shown),
    rows.map((cells) => cells.slice(0, shown)),
  );
}

/** @param {Api.Round} round @param {number} index */
function roundView({ boards, byes }, index) {
  const lines = boards.map(({ match, seats, result }) =>
    h(
      "a.pairing",
      { href: `/m/${match}` },
      h("bdi", seats[0]),
      h("strong", { class: !result && "live" }, result ? score(result) : "playing"),
      h("bdi", seats[1]),
    ),
  );
  return section(`Round ${index + 1}`, lines, byes.length > 0 && empty(`Bye: ${byes.join(", ")}`));
}

export class TournamentScreen {
  #id;
  /** Null if there is no such tournament. @type {Api.Tournament | null | undefined} */
  #tournament;

  /** @param {string} id */
  constructor(id) {
    this.#id = id.toLowerCase();
  }

  title() {
    return this.#tournament?.title ?? "Tournament";
  }

  async load() {
    this.#tournament = await unlessMissing(session.fetch("tournament", { cmd: "tournament", tournament: this.#id }));
  }

  close() {
    session.send({ cmd: "tournament_unfollow", tournament: this.#id });
  }

  /** @param {Api.Event} event */
  receive(event) {
    if (event.event === "tournament" && event.tournament === this.#id) this.#tournament = event;
  }

  /** @param {string} verb @param {object} [fields] */
  #send(verb, fields) {
    return act({ cmd: `tournament_${verb}`, tournament: this.#id, ...fields });
  }

  #addComputer() {
    let level = "medium";
    return openDialog({
      title: "Add a computer",
      body: () => choices("Level", levelLabels(), level, (chosen) => (level = chosen)),
      submit: { label: () => "Add", run: () => this.#send("enter", { level }) },
    });
  }

  async #cancel() {
    if (!(await confirm("Cancel this tournament?", "Its entries are dropped.", "Cancel it"))) return;
    await this.#send("cancel");
    go("/tournaments");
  }

  /** @param {Api.Tournament} tournament */
  #actions({ stage, standings, organiser, players }) {
    const entry = standings.find(({ name }) => name === session.name);
    const isIn = entry && !entry.withdrawn;
    if (stage === "finished") return null;
    return [
      isIn && button("Withdraw", () => this.#send("withdraw")),
      !isIn && (stage === "open" || entry) && primary(entry ? "Come back" : "Enter", () => this.#send("enter")),
      stage === "open" &&
        organiser === session.name && [
          button("Add a computer", () => this.#addComputer()),
          players >= 2 && primary("Start", () => this.#send("start")),
          button("Cancel", () => this.#cancel()),
        ],
      h("a.button", { href: "/tv" }, "Projector view"),
    ];
  }

  view() {
    const tournament = this.#tournament;
    if (tournament === null) return notice("There is no such tournament", h("a.button", { href: "/" }, "To the lobby"));
    if (!tournament) return null;
    const { title, stage, pairings, organiser } = tournament;
    const facts = dotted(stageText(tournament), formatText(tournament), termsText(tournament));
    const invitation = section(
      "Bring players",
      copyable("Link to this tournament", shareLink(location.pathname)),
      h("p.hint", "Each of your games opens by itself when its round begins."),
    );
    return h(
      "div.page.broad",
      h(
        "div.heading",
        h("div", h("h1", h("bdi", title)), h("p.hint", facts, " · Run by ", h("bdi", organiser))),
        h("div.actions", this.#actions(tournament)),
      ),
      winnerView(tournament),
      h(
        "div.halves",
        section(stage === "open" ? "Entered" : "Standings", standingsView(tournament)),
        h("div.stack", stage === "open" ? invitation : pairings.map(roundView).reverse()),
      ),
    );
  }
}
