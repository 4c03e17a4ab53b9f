// Every legal move's value in the position that is shown. The values sharpen as the server's search goes on.

import { askName } from "../../dialogs/name.js";
import { h, redraw } from "../../dom.js";
import { Refusal } from "../../net/socket.js";
import { withPoints } from "../../ui/notation.js";
import { toneOf } from "../../ui/values.js";
import { empty, primary, section } from "../../ui/widgets.js";
import { sentence } from "../../ui/words.js";

/** @import { Session } from "../../model/session.js" */

/** Positions that are only stepped through are not searched. */
const SETTLE_MS = 120;

export class Explorer {
  #session;
  /** By position. @type {Map<string, Api.Explored>} */
  #known = new Map();
  /** The position that the server has been asked about. */
  #asked = "";
  #refusal = "";
  #timer = 0;
  #terms;

  /** @param {Session} session @param {Api.Terms} terms */
  constructor(session, { game, variant }) {
    this.#session = session;
    this.#terms = { game, variant };
  }

  /** @param {string} position */
  at(position) {
    return this.#known.get(position);
  }

  /** @param {Api.Explored} explored */
  receive(explored) {
    this.#known.set(explored.position, explored);
  }

  /** A search does not outlive its connection, or its screen. */
  forget() {
    clearTimeout(this.#timer);
    this.#asked = this.#refusal = "";
  }

  /** @param {Api.Position} shown */
  follow({ position, view }) {
    if (position === this.#asked || this.#session.name === null || !this.#session.isReady) return;
    this.forget();
    this.#asked = position;
    if (view.legal.length === 0 || this.at(position)?.final) return;
    this.#timer = setTimeout(async () => {
      try {
        await this.#session.link.request({ cmd: "explore", ...this.#terms, position, follow: true });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.#refusal = sentence(error.message);
        redraw();
      }
    }, SETTLE_MS);
  }

  /** Values that will not change any more. @param {string} position */
  async settled(position) {
    const known = this.at(position);
    if (known?.final) return known;
    this.forget();
    return this.#session.link.fetch("explored", { cmd: "explore", ...this.#terms, position });
  }

  /** @param {Api.Position} shown @param {(move: string) => void} play */
  view({ position, view }, play) {
    const explored = this.at(position);
    const title = "Every move's value";
    if (view.legal.length === 0) return null;
    if (this.#session.name === null)
      return section(
        title,
        primary("Choose a name to see them", () => askName(this.#session.link)),
      );
    if (!explored?.moves.length) {
      const waiting = this.#session.solving < 100 ? `Solving the game: ${this.#session.solving}%` : "Thinking…";
      return section(title, empty(this.#refusal || waiting));
    }
    const rows = explored.moves.map(({ move, text, value, value_text, line_text }) => {
      const sequel = withPoints(line_text.slice(text.length).replace(/^, /, ""), view);
      const content = [
        h("strong", withPoints(text, view)),
        h("span.worth", { class: toneOf(value) }, value_text),
        h("small", sequel),
      ];
      return h("li", { key: move }, h("button", { onclick: () => play(move) }, content));
    });
    const progress = explored.exact ? "Proven." : `Depth ${explored.depth}${explored.final ? "." : ", searching…"}`;
    const { building } = explored;
    return h(
      "section.panel.explorer",
      h("h2", title),
      h("p.hint", `${progress} On the board, W5 wins and L4 loses after so many of the mover's turns.`),
      building !== null &&
        h(
          "label.hint.building",
          `Building this ending's table: ${building}%`,
          h("progress", { max: 100, value: building }),
        ),
      h("ul", rows),
    );
  }
}
