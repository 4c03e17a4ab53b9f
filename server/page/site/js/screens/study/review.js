// The engine's verdict on each move of a game: its mistakes, each side's accuracy, and a graph.

import { h } from "../../dom.js";
import { movesOf } from "../../model/study.js";
import { advantageOf } from "../../ui/values.js";
import { spoken } from "../../ui/widgets.js";
import { counted } from "../../ui/words.js";

/** @import { Link } from "../../net/link.js" */

const WIDTH = 300;
const HEIGHT = 96;
const PLURALS = { blunder: "blunders", mistake: "mistakes", inaccuracy: "inaccuracies" };
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export class Review {
  #link;
  /** By ply, each about the move that was played from there. @type {Api.Judged[]} */
  #judged = [];
  /** Verdicts that come before the reply are those of an earlier review. */
  #hasBegun = false;
  /** The moves that were last asked about. @type {string | undefined} */
  #asked;
  #plies = 0;
  #study;
  #own;

  /** @param {Link} link @param {import("../../model/study.js").Study} study @param {Api.Seat} [own] The visitor's side. */
  constructor(link, study, own) {
    this.#own = own;
    this.#link = link;
    this.#study = study;
  }

  /** Whether the main line has grown since it was asked about. */
  get isBehind() {
    return this.#asked !== movesOf(this.#study.tree.mainPlies);
  }

  /** Starts it, or goes on with it on a new connection or for further moves. */
  async ask() {
    const { source, sourceMoves, terms, tree } = this.#study;
    const moves = movesOf(tree.mainPlies);
    this.#asked = moves;
    this.#plies = tree.main.length - 1;
    this.#hasBegun = false;
    const byMoves = { ...terms, ...tree.describe(tree.main) };
    const request = (/** @type {Api.GameSource} */ game) => this.#link.fetch("line", { cmd: "review", ...game });
    const line = await request(source && moves === sourceMoves ? source : byMoves);
    // A match may have been taken back and played differently since it was opened here.
    if (this.#asked === moves && movesOf(line.plies) !== moves) await request(byMoves);
    this.#hasBegun = this.#asked === moves;
  }

  /** @param {Api.Judged} judged */
  receive(judged) {
    if (this.#hasBegun) this.#judged[judged.ply] = judged;
  }

  /** @param {number} ply @returns {Api.Judged | undefined} */
  at(ply) {
    return this.#judged[ply];
  }

  /** The verdict on the move that led to `ply`, if that was a mistake of any size. @param {number} ply */
  mistakeAt(ply) {
    const judged = this.at(ply - 1);
    return judged?.severity ? { ...judged, severity: judged.severity } : undefined;
  }

  /** The plies that mistakes lead to: the visitor's own, if they have a side. */
  get #mistakes() {
    const own = this.#judged.filter(({ severity, turn }) => severity && turn === (this.#own ?? turn));
    return own.map(({ ply }) => ply + 1);
  }

  /** Such as "2 of 4 · ", for one of those. @param {number} ply */
  count(ply) {
    const plies = this.#mistakes;
    return plies.includes(ply) ? `${plies.indexOf(ply) + 1} of ${plies.length} · ` : "";
  }

  /** The ply that the next mistake leads to, going round at the end. @param {number} ply */
  mistakeAfter(ply) {
    const plies = this.#mistakes;
    return plies.find((later) => later > ply) ?? plies.at(0);
  }

  /** For the list of moves. @param {number} ply */
  mark(ply) {
    const severity = this.mistakeAt(ply)?.severity;
    return severity && h("b", { class: severity, title: severity }, SIGNS[severity], spoken(` ${severity}`));
  }

  /** @param {Api.Seat} seat */
  accuracyView(seat) {
    const percent = this.#judged.at(-1)?.accuracy[seat - 1];
    return typeof percent === "number" && h("span.badge", `${Math.round(percent)}% accurate`);
  }

  /** @param {number} shown @param {(ply: number) => void} step @param {(seat: Api.Seat) => string} nameOf */
  view(shown, step, nameOf) {
    const judged = this.#judged;
    const total = this.#plies;
    const isDone = judged.length > total;
    const x = (/** @type {number} */ ply) => (ply * WIDTH) / (total || 1);
    const y = (/** @type {Api.Judged} */ at) => HEIGHT / 2 - advantageOf(at, 1) * (HEIGHT / 2 - 6);
    const outline = judged.map((at) => `L${x(at.ply)} ${y(at)}`).join("");
    const dots = judged.map((at) => {
      const severity = this.mistakeAt(at.ply)?.severity;
      return (
        severity && h("circle", { cx: x(at.ply), cy: y(at), r: severity === "blunder" ? 5 : 3.5, class: severity })
      );
    });
    const onclick = (/** @type {MouseEvent} */ { currentTarget, clientX }) => {
      const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
      step(Math.round(((clientX - box.left) / box.width) * total));
    };
    /** @param {Api.Seat} seat */
    const tally = (seat) => {
      const counts = Object.entries(PLURALS).flatMap(([kind, plural]) => {
        const count = judged.filter(({ turn, severity }) => turn === seat && severity === kind).length;
        return count > 0 ? counted(count, kind, plural) : [];
      });
      return h(
        "p",
        h("strong", h("bdi", nameOf(seat))),
        " ",
        h("small", counts.join(", ") || (isDone ? "no mistake" : "…")),
      );
    };
    return h(
      "section.panel.review",
      h("h2", isDone ? "Review" : `Reviewing… ${Math.round((100 * judged.length) / (total + 1))}%`),
      h(
        "svg.graph",
        { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${nameOf(1)}'s chances by move`, onclick },
        h("path.area", { d: `M0 ${HEIGHT}${outline}V${HEIGHT}z` }),
        h("path.midline", { d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
        h("path.cursor", { d: `M${x(shown)} 0V${HEIGHT}` }),
        dots,
      ),
      tally(1),
      tally(2),
    );
  }
}
