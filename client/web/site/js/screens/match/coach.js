// The engine's part of the screen: a hint, the evaluation bar, and the review of a finished game.

import { askName } from "../../dialogs/name.js";
import { h } from "../../dom.js";
import { advantageOf } from "../../model/match.js";
import { session } from "../../model/session.js";
import { button } from "../../ui/widgets.js";
import { counted } from "../../ui/words.js";

/** @import { Match } from "../../model/match.js" */

const GRAPH = { width: 300, height: 70 };

/** @param {Match} match @param {Api.Analysis} analysis */
function valueText(match, { value, turn }) {
  const [kind, amount] = value.split(" ");
  const figure = Number(amount);
  const isForMover = kind === "win" || (kind === "eval" && figure > 0);
  const leader = match.nameOf(isForMover === (turn === 1) ? 1 : 2);
  if (kind === "draw") return "A draw with best play";
  if (kind === "eval")
    return Math.abs(figure) < 5 ? "Even" : `${leader} is ahead by ${(Math.abs(figure) / 100).toFixed(1)}`;
  return figure === 0 ? `${leader} has won` : `${leader} can win in ${counted(figure, "turn")}`;
}

export class Coach {
  hasBar = false;
  isReviewing = false;
  /** The `rev` at which a hint was asked for. */
  #hintRev = -1;
  /** The last request, which the next one replaces on the server. */
  #asked = "";

  /** @param {Match} match */
  hint(match) {
    this.#hintRev = match.state.rev;
  }

  async toggleBar() {
    if (session.name !== null || (await askName())) this.hasBar = !this.hasBar;
  }

  async review() {
    if (session.name !== null || (await askName())) this.isReviewing = this.hasBar = true;
  }

  /** A request does not outlive its connection. */
  forgetRequest() {
    this.#asked = "";
  }

  /** Asks for the analyses that are wanted and missing. @param {Match} match @param {number} shownPly */
  update(match, shownPly) {
    const { rev, ply, can, result } = match.state;
    if (!result) this.isReviewing = false;
    if (!can.includes("analyse") || !session.isReady) return;
    const isWanted = this.isReviewing || ((this.hasBar || this.#hintRev === rev) && !match.analyses[shownPly]);
    const request = `${rev} ${this.isReviewing ? "all" : shownPly}`;
    if (!isWanted || request === this.#asked) return;
    this.#asked = request;
    const range = this.isReviewing ? { from: 0, to: ply } : { from: shownPly, to: shownPly };
    session.link.request({ cmd: "analyse", match: match.id, ...range });
  }

  /** The action to draw on the board. @param {Match} match @param {number} ply */
  advice(match, ply) {
    if (this.isReviewing) return (match.mistakeAt(ply) ?? match.analyses[ply])?.action;
    return this.#hintRev === match.state.rev && ply === match.state.ply ? match.analyses[ply]?.action : null;
  }

  /** @param {Match} match */
  hintText(match) {
    if (this.#hintRev !== match.state.rev) return null;
    const best = match.analyses[match.state.ply]?.action;
    return best ? `The coach would play ${best.move}.` : this.#thinkingText();
  }

  #thinkingText() {
    return session.solving < 100 ? `The coach is solving the game: ${session.solving}%` : "The coach is thinking…";
  }

  /** The last value stays until the next one comes. @param {Match} match @param {number} ply */
  #latest(match, ply) {
    return match.analyses
      .slice(0, ply + 1)
      .filter(Boolean)
      .pop();
  }

  /** The near side's share fills the bar from the bottom. @param {Match} match @param {number} ply @param {Api.Seat} near */
  barView(match, ply, near) {
    if (!this.hasBar || !match.can("analyse")) return null;
    const analysis = this.#latest(match, ply);
    const share = 50 + (analysis ? 50 * advantageOf(analysis, near) : 0);
    return h("div.gauge", { class: `near-${near}` }, h("div", { style: `height:${share}%` }));
  }

  /** @param {Match} match @param {number} ply @param {(ply: number) => void} step */
  reviewView(match, ply, step) {
    if (!(this.hasBar || this.isReviewing) || !match.can("analyse")) return null;
    const analysis = this.#latest(match, ply);
    const value = h("p.value", analysis ? valueText(match, analysis) : this.#thinkingText());
    return h("div.review", value, this.isReviewing && graphView(match, ply, step));
  }
}

/** Player 1's chances through the game. @param {Match} match @param {number} shown @param {(ply: number) => void} step */
function graphView(match, shown, step) {
  const { width, height } = GRAPH;
  const total = match.state.ply;
  const x = (/** @type {number} */ ply) => (ply * width) / (total || 1);
  const y = (/** @type {Api.Analysis} */ analysis) => height / 2 - advantageOf(analysis, 1) * (height / 2 - 4);
  const known = match.analyses.flatMap((analysis) => analysis ?? []);
  const mistakes = known.filter(({ ply }) => match.mistakeAt(ply));
  const outline = known.map((analysis) => `L${x(analysis.ply)} ${y(analysis)}`).join("");
  const onclick = (/** @type {MouseEvent} */ { currentTarget, clientX }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    step(Math.round(((clientX - box.left) / box.width) * total));
  };
  const next = mistakes.find(({ ply }) => ply > shown) ?? mistakes[0];
  const isDone = known.length > total;
  return [
    h(
      "svg.graph",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${match.nameOf(1)}'s chances by move`, onclick },
      h("path.area", { d: `M0 ${height}${outline}V${height}z` }),
      h("path.midline", { d: `M0 ${height / 2}H${width}` }),
      h("path.cursor", { d: `M${x(shown)} 0V${height}` }),
      mistakes.map((analysis) => h("circle", { cx: x(analysis.ply), cy: y(analysis), r: 3.5 })),
    ),
    h(
      "div.heading",
      h("small", isDone ? counted(mistakes.length, "mistake") : `Reviewing: ${known.length} of ${total + 1}`),
      next && button("Next mistake", () => step(next.ply)),
    ),
  ];
}
