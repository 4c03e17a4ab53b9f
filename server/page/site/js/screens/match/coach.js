// The engine's part of a match's screen: a hint, and the evaluation bar.

import { askName } from "../../dialogs/name.js";
import { h, redraw } from "../../dom.js";
import { adviceText } from "../../ui/notation.js";
import { advantageOf, valueText } from "../../ui/values.js";
import { sentence } from "../../ui/words.js";
import { gauge } from "../shared/layout.js";

/**
 * @import { Session } from "../../model/session.js"
 * @import { Match } from "../../model/match.js"
 */

/** The last value stays until the next one comes. @param {Match} match @param {number} ply */
const latest = ({ analyses }, ply) =>
  analyses
    .slice(0, ply + 1)
    .filter(Boolean)
    .pop();

export class Coach {
  #session;
  hasBar = false;
  /** In an expedition, there is a hint for every action while this is set. */
  isGuiding = false;
  /** The `rev` at which a hint was asked for. */
  #hintRev = -1;
  /** The last request, which the next one replaces on the server. */
  #asked = "";
  /** Why the last request was refused. */
  #refusal = "";

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  #waitingText() {
    if (this.#refusal) return this.#refusal;
    const { solving } = this.#session;
    return solving < 100 ? `The coach is solving the game: ${solving}%` : "The coach is thinking…";
  }

  /** @param {Match} match */
  hint(match) {
    this.#hintRev = match.state.rev;
  }

  async toggleBar() {
    if (this.#session.name !== null || (await askName(this.#session.link))) this.hasBar = !this.hasBar;
  }

  /** A request does not outlive its connection. */
  forgetRequest() {
    this.#asked = "";
  }

  /** Asks for the analysis of the position shown, if it is wanted and missing. @param {Match} match @param {number} ply */
  update(match, ply) {
    const { rev, can } = match.state;
    if (this.isGuiding && can.includes("move")) this.#hintRev = rev;
    else if (match.state.run) this.#hintRev = -1;
    const isWanted = (this.hasBar || this.#hintRev === rev) && !match.analyses[ply];
    const request = `${rev} ${ply}`;
    if (!isWanted || request === this.#asked || !can.includes("analyse") || !this.#session.isReady) return;
    this.#asked = request;
    this.#refusal = "";
    this.#session.link.request({ cmd: "analyse", match: match.id, from: ply, to: ply }).catch((error) => {
      if (this.#asked === request) this.#refusal = sentence(error.message);
      redraw();
    });
  }

  /** The action to draw on the board. @param {Match} match @param {number} ply */
  advice(match, ply) {
    return this.#hintRev === match.state.rev && ply === match.state.ply ? match.analyses[ply]?.action : null;
  }

  /** @param {Match} match */
  hintText(match) {
    if (this.#hintRev !== match.state.rev) return null;
    const analysis = match.analyses[match.state.ply];
    if (!analysis?.action) return this.#waitingText();
    return analysis.text ?? `The coach would play ${adviceText(analysis, match.state.view)}.`;
  }

  /** @param {Match} match @param {number} ply @param {Api.Seat} near */
  barView(match, ply, near) {
    const analysis = latest(match, ply);
    if (this.hasBar && match.can("analyse")) return gauge(analysis ? advantageOf(analysis, near) : 0, near);
    const { commentary, state } = match;
    return commentary && ply === state.ply && gauge(advantageOf({ ...commentary, turn: 1 }, near), near);
  }

  /** @param {Match} match @param {number} ply */
  valueView(match, ply) {
    const analysis = latest(match, ply);
    const text = analysis && !this.#refusal ? valueText(analysis, (seat) => match.nameOf(seat)) : this.#waitingText();
    return this.hasBar && match.can("analyse") && h("p.value", text);
  }
}
