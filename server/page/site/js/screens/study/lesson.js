// A lesson, played on the board. Its words and positions are the server's, and the terminal's too.

import { Board } from "../../boards/board.js";
import { TribeBoard } from "../../boards/tribe.js";
import { newGame, newRun } from "../../dialogs/setup.js";
import { h, redraw } from "../../dom.js";
import { button, missing, primary } from "../../ui/widgets.js";
import { unlessMissing } from "../shared/missing.js";
import { about, layout, other, short, sideView, soundAction, statusBox, usualSeat } from "../shared/layout.js";

/** @import { Session } from "../../model/session.js" */

/** How long the opponent seems to think. */
const REPLY_MS = 800;

export class LessonScreen {
  #session;
  #game;
  #variant;
  /** @type {Api.Lesson | null | undefined} */
  #lesson;
  #board = /** @type {Board | TribeBoard | undefined} */ (undefined);
  #at = 0;
  #hasErred = false;
  #timer = 0;

  /** @param {Session} session @param {string} game @param {string} [variant] */
  constructor(session, game, variant) {
    this.#variant = variant;
    this.#session = session;
    // The server refuses one that it does not have.
    this.#game = /** @type {Api.Game} */ (game);
  }

  title() {
    return "Lesson";
  }

  async load() {
    if (this.#lesson) return;
    this.#lesson = await unlessMissing(
      this.#session.link.fetch("lesson", { cmd: "lesson", game: this.#game, variant: this.#variant }),
    );
    if (!this.#lesson) return;
    const { view } = this.#lesson.steps[0];
    const play = (/** @type {string} */ move) => this.#play(move);
    this.#board = view.game === "tribe" ? new TribeBoard(view, play) : new Board(view, play);
    this.#goTo(history.state?.step ?? 0);
  }

  close() {
    clearTimeout(this.#timer);
  }

  get #step() {
    return this.#lesson?.steps[this.#at];
  }

  /** @param {number} at */
  #goTo(at) {
    const before = this.#step;
    const step = this.#lesson?.steps[at];
    if (!step) return;
    if (at === this.#at + 1 && before?.task !== "read") soundAction(step.view);
    if (step.text !== before?.text && this.#board instanceof TribeBoard) this.#board.stop();
    this.#at = at;
    this.#hasErred = false;
    history.replaceState({ step: at }, "");
    clearTimeout(this.#timer);
    if (step.task === "wait") this.#timer = setTimeout(() => this.#goTo(at + 1), REPLY_MS);
    redraw();
  }

  /** @param {string} move */
  #play(move) {
    if (move === this.#step?.move) return this.#goTo(this.#at + 1);
    this.#hasErred = true;
    if (this.#board instanceof TribeBoard) this.#board.stop();
    redraw();
  }

  update() {
    const step = this.#step;
    if (!step || !this.#lesson) return;
    const { task, move, position } = step;
    let { view } = step;
    const isShown = task === "play" || this.#hasErred;
    // The desert has no arrow, so there the move is shown by being the only one.
    if (view.game === "tribe" && isShown) view = { ...view, legal: view.legal.filter((one) => one.move === move) };
    this.#board?.update({
      view,
      position,
      ply: this.#lesson.steps.slice(0, this.#at).filter((earlier) => earlier.task !== "read").length,
      active: move !== null,
      advice: isShown && view.game !== "tribe" ? view.legal.find((one) => one.move === move) : null,
      wide: short.matches,
    });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.#board?.key(event) ?? false;
  }

  view() {
    const [lesson, step, board] = [this.#lesson, this.#step, this.#board];
    if (!lesson || !step || !board) return lesson === null && missing("There is no such lesson");
    const { game, variant, steps, title } = lesson;
    const { view, task, text } = step;
    const play = () => (game === "tribe" ? newRun(this.#session, variant) : newGame(this.#session, game, "computer"));
    const onward =
      this.#at === steps.length - 1
        ? primary("Play a game", play)
        : primary("Continue", () => this.#goTo(this.#at + 1));
    const heading = { read: title, wait: "Your opponent moves…", play: "Your turn", find: "Find the move" }[task];
    const isRun = board instanceof TribeBoard;
    const near = usualSeat(game);
    return layout(
      game,
      {
        far: isRun ? board.kit() : sideView(view, other(near), "Your opponent"),
        table: board.view(),
        near: !isRun && sideView(view, near, "You"),
        status: [
          h("progress.lesson", { value: this.#at, max: steps.length - 1, "aria-label": "Progress" }),
          statusBox({
            title: this.#hasErred ? "Not that one: try the marked move" : heading,
            detail: text,
            actions: task === "read" && onward,
            tone: this.#hasErred ? "wrong" : "turn",
          }),
        ],
        menu: isRun ? task !== "read" && board.menu() : undefined,
        more: isRun && [h("p.value", view.game === "tribe" && view.story.join(" ")), board.hints()],
        aside: about(
          "Lesson",
          title,
          h(
            "div.actions",
            button("Start again", () => this.#goTo(0)),
            h("a.button", { href: `/rules/${game}/${variant}` }, "Rules"),
          ),
        ),
      },
      variant === "expedition" ? "teaching expedition" : "teaching",
    );
  }
}
