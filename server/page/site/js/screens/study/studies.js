// The visitor's saved studies.

import { emblem } from "../../boards/picture.js";
import { importGame } from "../../dialogs/import.js";
import { newAnalysis } from "../../dialogs/setup.js";
import { h } from "../../dom.js";
import { studyPath } from "../../model/study.js";
import { confirm } from "../../ui/dialog.js";
import { button, empty, iconButton, primary, row } from "../../ui/widgets.js";
import { dotted } from "../../ui/words.js";

/** @import { Session } from "../../model/session.js" */

export class StudiesScreen {
  #session;
  /** @type {Api.Saved[] | undefined} */
  #studies;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  title() {
    return "Your studies";
  }

  async load() {
    const { name, link } = this.#session;
    this.#studies = name === null ? [] : (await link.fetch("studies", { cmd: "studies" })).studies;
  }

  /** @param {Api.Saved} saved */
  async #delete({ study, title }) {
    if (!(await confirm("Delete this study?", `“${title}” will be gone, also for those who have its link.`, "Delete")))
      return;
    this.#studies = (await this.#session.link.fetch("studies", { cmd: "study_delete", study })).studies;
  }

  /** @param {Api.Saved} saved */
  #row(saved) {
    const date = new Date(saved.time * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
    return row(
      emblem(saved.game),
      h("a", { href: studyPath(saved) }, h("bdi", saved.title)),
      dotted(this.#session.catalog.title(saved), saved.shared ? "Shared" : "Private", date),
      iconButton("close", `Delete ${saved.title}`, () => this.#delete(saved)),
    );
  }

  view() {
    const rows = this.#studies?.map((saved) => this.#row(saved));
    const none = "Nothing is saved yet. Save, on the analysis board, keeps its moves, variations and comments.";
    return h(
      "div.page",
      h(
        "div.heading",
        h("h1", this.title()),
        h(
          "div.actions",
          button("Import", () => importGame(this.#session.link)),
          primary("New", () => newAnalysis(this.#session)),
        ),
      ),
      rows && h("section.panel", rows.length > 0 ? h("ul", rows) : empty(none)),
    );
  }
}
