// A puzzle: a proven win to find. The server checks each answer, and defends.

import { Board } from "../../boards/board.js";
import { askName } from "../../dialogs/name.js";
import { h, redraw } from "../../dom.js";
import { analysisPath } from "../../model/study.js";
import { go } from "../../router.js";
import { confirm } from "../../ui/dialog.js";
import { withPoints } from "../../ui/notation.js";
import { sound } from "../../ui/sound.js";
import { notice, primary, ratingChange, spoken, tabs } from "../../ui/widgets.js";
import { counted, sideName } from "../../ui/words.js";
import { unlessMissing } from "../shared/missing.js";
import { about, layout, other, short, sideView, statusBox, tool } from "../shared/layout.js";
import { movesView, steppedTo, stepsView } from "../shared/moves.js";
import { Playback } from "./playback.js";

/** @import { Session } from "../../model/session.js" */

/** By the path's second segment. @type {Record<string, Api.Terms>} */
const GAMES = {
  six: { game: "morris", variant: "six" },
  nine: { game: "morris", variant: "nine" },
  twelve: { game: "morris", variant: "twelve" },
  lasker: { game: "morris", variant: "lasker" },
  classic: { game: "onitama", variant: "classic" },
  onitama: { game: "onitama", variant: "deck" },
  path: { game: "onitama", variant: "path" },
};
/** By its third. @type {Record<string, string>} */
const KINDS = { rated: "At my level", daily: "Today's", missed: "My missed wins" };

export class PuzzleScreen {
  #session;
  #game;
  #kind;
  /** Null if there is none of this kind. @type {Api.Puzzle | null | undefined} */
  #puzzle;
  /** @type {Playback | undefined} */
  #playback;
  #board = /** @type {Board | undefined} */ (undefined);
  /** The move that has had no answer yet. @type {string | undefined} */
  #pending;
  /** What this puzzle did to the rating. @type {number | null} */
  #change = null;
  /** The right moves so far. @type {string[]} */
  #played = [];
  /** Whether the connection is a new one, which does not know those moves. */
  #isBehind = false;
  #isHinted = false;
  /** While a wrong move is on the board: the ply before it. @type {number | undefined} */
  #refuted;

  /** @param {Session} session @param {string} [game] @param {string} [kind] */
  constructor(session, game = "", kind = "") {
    this.#session = session;
    this.#game = Object.hasOwn(GAMES, game) ? game : "six";
    this.#kind = Object.hasOwn(KINDS, kind) ? kind : "rated";
  }

  title() {
    return "Puzzles";
  }

  /** After a move was lost with the connection, nobody knows where the puzzle stands, so it starts again. */
  async load() {
    this.#isBehind = true;
    if (this.#session.name === null || (this.#puzzle && this.#pending === undefined)) return;
    const id = new URLSearchParams(location.search).get("id");
    const kind = { daily: this.#kind === "daily", missed: this.#kind === "missed" };
    const wanted = id ? { puzzle: id } : { ...GAMES[this.#game], ...kind };
    const path = location.pathname;
    const puzzle = await unlessMissing(this.#session.link.fetch("puzzle", { cmd: "puzzle", ...wanted }));
    this.#puzzle = puzzle;
    this.#pending = undefined;
    if (!puzzle) return;
    this.#played = [];
    this.#isBehind = false;
    this.#refuted = undefined;
    if (path === location.pathname) history.replaceState(null, "", `?id=${puzzle.puzzle}`);
    this.#playback = new Playback({ ...puzzle, ply: 0, messages: [] });
    this.#board = new Board(puzzle.view, (move) => this.#answer(move));
  }

  close() {
    this.#playback?.step(0);
  }

  /** A new connection goes on from where any tab or device of this person has played last. @param {string} puzzle */
  async #catchUp(puzzle) {
    if (!this.#isBehind) return;
    const { link } = this.#session;
    await link.request({ cmd: "puzzle", puzzle });
    for (const move of this.#played) await link.request({ cmd: "puzzle_move", puzzle, move });
    this.#isBehind = false;
  }

  #takeBack() {
    if (this.#refuted !== undefined) this.#playback?.cut(this.#refuted);
    this.#refuted = undefined;
  }

  /** @param {string} [move] @param {"puzzle_solution" | "puzzle_hint"} [cmd] What to ask for with no move. */
  async #answer(move, cmd = "puzzle_solution") {
    this.#takeBack();
    const id = this.#puzzle?.puzzle ?? "";
    this.#pending = move;
    try {
      await this.#catchUp(id);
      const puzzle = await this.#session.link.fetch(
        "puzzle",
        move ? { cmd: "puzzle_move", puzzle: id, move } : { cmd, puzzle: id },
      );
      if (move && puzzle.status === "right") this.#played.push(move);
      this.#puzzle = puzzle;
      this.#change ??= puzzle.rating_change;
      this.#isHinted ||= puzzle.status === "hinted";
      if (this.#playback && puzzle.refutation.length > 0) this.#refuted = this.#playback.plies.length - 1;
      this.#playback?.add([...puzzle.plies, ...puzzle.refutation]);
      if (puzzle.status === "solved") sound("end");
    } finally {
      if (this.#session.link.isUp) this.#pending = undefined;
      redraw();
    }
  }

  #next() {
    go(`/puzzles/${this.#game}/${this.#kind === "daily" ? "rated" : this.#kind}`, { again: true });
  }

  async #giveUp() {
    const detail = "That counts as a failed puzzle, unless you have tried this one before.";
    if (await confirm("Show the solution?", detail, "Show it")) await this.#answer();
  }

  get #isOver() {
    return this.#puzzle?.status === "solved" || this.#puzzle?.status === "shown";
  }

  update() {
    const playback = this.#playback;
    if (!playback) return;
    const pending = this.#pending;
    const active = playback.isAtEnd && !this.#isOver && pending === undefined && this.#refuted === undefined;
    const legal = /** @type {Api.Action[]} */ (playback.here.view.legal);
    const hinted = legal.filter(({ move }) => active && this.#puzzle?.hint.includes(move));
    const values = hinted.map((action) => ({
      move: action.move,
      action,
      value: "win",
      value_label: "?",
      value_text: "hinted",
    }));
    this.#board?.update({
      ...playback.here,
      active,
      pending,
      values,
      flipped: this.#puzzle?.seat === 1,
      wide: short.matches,
    });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (this.#board?.key(event)) return true;
    const target = this.#playback && steppedTo(event, this.#playback.shown);
    if (target !== undefined) this.#playback?.step(target);
    return target !== undefined;
  }

  /** @param {Api.Puzzle} puzzle @param {Playback} playback @returns {import("../shared/layout.js").Status} */
  #status(puzzle, playback) {
    const { status, turns, seat } = puzzle;
    if (this.#isOver) {
      const analyse = h(
        "a.button",
        { href: `${analysisPath(puzzle, playback.plies[0].position)}&side=${seat}` },
        "Analyse",
      );
      const actions = [primary("Next puzzle", () => this.#next()), analyse];
      return status === "solved"
        ? { title: "Solved!", actions, tone: "won" }
        : { title: "The solution", actions, tone: "over" };
    }
    const named = (/** @type {string | null} */ text) => text && withPoints(text, puzzle.view);
    const goal = `${sideName(seat)} wins in ${counted(turns, "turn")}`;
    const prompt = playback.isPlaying ? "" : this.#board?.prompt();
    if (puzzle.also_wins) return { title: "That wins too", detail: `There is a quicker way: ${goal}.`, tone: "call" };
    if (this.#refuted !== undefined) {
      const actions = primary("Try again", () => this.#takeBack());
      return { title: "Not that one", detail: named(puzzle.refutation_text), actions, tone: "wrong" };
    }
    if (status === "wrong") return { title: "Not that one", detail: `${goal}. Try another move.`, tone: "wrong" };
    if (status === "hinted") return { title: goal, detail: named(puzzle.hint_text), tone: "call" };
    return { title: status === "right" ? `Right! ${goal}` : goal, detail: prompt, tone: "turn" };
  }

  #chooser() {
    const path = (/** @type {string} */ game, /** @type {string} */ kind) => `/puzzles/${game}/${kind}`;
    const { catalog } = this.#session;
    const games = Object.entries(GAMES).map(([id, terms]) => ({
      href: path(id, this.#kind),
      text: catalog.title(terms),
    }));
    const kinds = Object.entries(KINDS).map(([kind, text]) => ({ href: path(this.#game, kind), text }));
    const current = path(this.#game, this.#kind);
    return [tabs("Game", games, current), tabs("Kind of puzzle", kinds, current)];
  }

  view() {
    const puzzle = this.#puzzle;
    const playback = this.#playback;
    if (this.#session.name === null) {
      return notice(
        "Puzzles",
        h("p", "They are chosen to fit your rating, which needs a name."),
        primary("Start", () => askName(this.#session.link)),
      );
    }
    if (puzzle === null) {
      const why = this.#kind === "missed" ? "No missed win has been found in your games" : "There is no such puzzle";
      return notice(why, this.#chooser());
    }
    if (!puzzle || !playback) return notice("Making a puzzle…");
    const { view } = playback.here;
    const { seat, origin, rating, your_rating } = puzzle;
    const own = h(
      "span.badge",
      spoken("Your puzzle rating: "),
      your_rating,
      ratingChange(this.#change) || (this.#isHinted && " · not rated"),
    );
    return layout(puzzle.game, {
      far: sideView(view, other(seat), "The puzzle", h("span.badge", spoken("Its rating: "), rating)),
      table: this.#board?.view(),
      near: sideView(view, seat, this.#session.name, own),
      status: statusBox(this.#status(puzzle, playback)),
      tools: [
        tool("hint", "Hint", () => this.#answer(undefined, "puzzle_hint"), { isUsable: !this.#isOver }),
        tool("help", "Solution", () => this.#giveUp(), { isUsable: !this.#isOver }),
        tool("last", "Skip", () => this.#next(), { isUsable: !this.#isOver }),
      ],
      steps: stepsView(playback.plies.length - 1, playback.shown, playback.step),
      moves: movesView(playback.plies, playback.shown, playback.step),
      aside: [
        about(
          "Puzzles",
          "Find the one move that wins fastest.",
          origin && h("a.button", { href: `/m/${origin.match}` }, "Your game"),
        ),
        h("div.panel.chooser", this.#chooser()),
      ],
    });
  }
}
