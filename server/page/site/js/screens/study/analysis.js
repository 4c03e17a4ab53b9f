// The analysis board: move both sides, branch, see each move's value, review a game, and keep it all as a study.

import { Board } from "../../boards/board.js";
import { editPosition } from "../../dialogs/editor.js";
import { importGame, showExport } from "../../dialogs/import.js";
import { askName } from "../../dialogs/name.js";
import { newAnalysis, playFrom } from "../../dialogs/setup.js";
import { ownStudy, saveStudy, shareStudy } from "../../dialogs/study.js";
import { h, redraw } from "../../dom.js";
import { keep, movesOf, restore, studyOf, studyPath } from "../../model/study.js";
import { Refusal } from "../../net/socket.js";
import { go } from "../../router.js";
import { confirm } from "../../ui/dialog.js";
import { adviceText } from "../../ui/notation.js";
import { advantageOf, valueText } from "../../ui/values.js";
import { button, iconButton, missing, primary } from "../../ui/widgets.js";
import { capital, dotted, sentence, sideName } from "../../ui/words.js";
import {
  about,
  gauge,
  layout,
  other,
  short,
  sideView,
  soundAction,
  statusBox,
  tool,
  usualSeat,
} from "../shared/layout.js";
import { movesView, plyText, steppedTo, stepsView } from "../shared/moves.js";
import { Explorer } from "./explorer.js";
import { notesView, signs } from "./notes.js";
import { Review } from "./review.js";

/**
 * @import { Session } from "../../model/session.js"
 * @import { Study } from "../../model/study.js"
 * @import { Status } from "../shared/layout.js"
 */

/** All that an edit changes, and stepping through the moves does not. @param {Study} study */
const workOf = ({ tree, isChanged }) => JSON.stringify([isChanged ?? false, tree.nodes[0].position, tree.write()]);

/** Loads the game that the address names. The work on it outlasts a reload. */
export class AnalysisScreen {
  #session;
  #id;
  #address = location.search;
  /** @type {Analysis | undefined} */
  #analysis;
  #error = "";
  /** The work as this tab last read or kept it. Another tab may have kept changes since, and only an edit replaces those. */
  #known = "";
  #keep = () => {
    const study = this.#analysis?.study;
    if (!study) return;
    const address = study.saved ? studyPath(study.saved) : this.#address;
    const kept = restore(address);
    if (kept?.isChanged && workOf(kept) !== this.#known && workOf(study) === this.#known) return;
    this.#known = workOf(study);
    keep(address, study);
  };

  /** @param {Session} session @param {string} [id] A saved study's. */
  constructor(session, id) {
    this.#session = session;
    this.#id = id;
    addEventListener("pagehide", this.#keep);
    // A phone may discard a hidden page without any other event.
    document.addEventListener("visibilitychange", this.#keep);
  }

  title() {
    return this.#analysis?.study.saved?.title ?? "Analysis";
  }

  async load() {
    try {
      if (!this.#analysis) {
        const study = await (this.#id ? this.#openSaved(this.#id) : this.#open());
        this.#analysis ??= new Analysis(this.#session, study);
        this.#known = workOf(study);
      }
      this.#error = "";
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "connection") throw error;
      this.#error = sentence(error.message);
    }
    await this.#analysis?.load();
  }

  /** Changes that were not saved are still there. @param {string} id @returns {Promise<Study>} */
  async #openSaved(id) {
    const line = await this.#session.link.fetch("line", { cmd: "line", study: id });
    const kept = restore(`/s/${id}`);
    if (kept?.isChanged && kept.saved && line.saved) return { ...kept, saved: { ...line.saved, rev: kept.saved.rev } };
    const study = studyOf(line, null);
    study.tree.step(kept?.tree.isOnMain ? kept.tree.here.ply : 0);
    return study;
  }

  /** @returns {Promise<Study>} */
  async #open() {
    const query = Object.fromEntries(new URLSearchParams(this.#address));
    const { match, variant, position } = query;
    const game = /** @type {Api.Game} */ (query.game ?? "morris");
    const kept = restore(this.#address);
    if (kept && !match) return kept;
    const line = await this.#session.link.fetch("line", {
      cmd: "line",
      ...(match ? { match } : { game, variant, position }),
    });
    if (line.game === "tribe")
      throw new Refusal({ code: "bad_request", message: "only a game for two can be analysed" });
    // After an undo or a reset, the same match is another game.
    if (kept?.sourceMoves === movesOf(line.plies)) return kept;
    const study = studyOf(line, match ? { match } : null);
    if (query.ply) study.tree.step(Number(query.ply) || 0);
    return { ...study, isReviewed: "review" in query };
  }

  close() {
    removeEventListener("pagehide", this.#keep);
    document.removeEventListener("visibilitychange", this.#keep);
    this.#keep();
    this.#analysis?.close();
  }

  /** @param {Api.Event} event */
  receive(event) {
    this.#analysis?.receive(event);
  }

  update() {
    this.#analysis?.update();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.#analysis?.key(event) ?? false;
  }

  view() {
    return this.#error ? missing(this.#error) : this.#analysis?.view();
  }
}

class Analysis {
  #session;
  #board;
  #explorer;
  /** @type {Review | undefined} */
  #review;
  #near;
  /** The visitor's side, if they have played just one. @type {Api.Seat | undefined} */
  #own;
  #hasValues;
  /** The move that the server is being asked about. @type {string | undefined} */
  #pending;
  /** A mistake that is being tried again, from the node `from`. @type {{ from: number, verdict?: string } | null} */
  #retry = null;

  /** @param {Session} session @param {Study} study */
  constructor(session, study) {
    this.#session = session;
    this.study = study;
    this.#explorer = new Explorer(this.#session, study.terms);
    this.#board = new Board(study.tree.here.view, (move) => this.#play(move));
    this.#hasValues = !study.isReviewed;
    // The board faces as it did in the game or the puzzle.
    const side = Number(new URLSearchParams(location.search).get("side"));
    const own = /** @type {const} */ ([1, 2]).find((seat) => seat === side || this.#nameOf(seat) === session.name);
    this.#near = own ?? usualSeat(study.terms.game);
    this.#own = own;
  }

  get #tree() {
    return this.study.tree;
  }

  /** Whether the player is looking for a better move, and so is shown no value. */
  get #isRetrying() {
    return this.#retry?.from === this.#tree.at;
  }

  /** The mistake that led to the position shown. */
  get #mistake() {
    return this.#tree.isOnMain && !this.#isRetrying ? this.#review?.mistakeAt(this.#tree.here.ply) : undefined;
  }

  get #explored() {
    return this.#hasValues && !this.#isRetrying ? this.#explorer.at(this.#tree.here.position) : undefined;
  }

  /** The value of the position shown. */
  get #value() {
    const { here, isOnMain } = this.#tree;
    const best = this.#explored?.moves[0];
    if (best) return { ...best, turn: here.view.turn };
    return isOnMain ? this.#review?.at(here.ply) : undefined;
  }

  #nameOf = (/** @type {Api.Seat} */ seat) => {
    const { players } = this.study;
    return (players[0] !== players[1] && players[seat - 1]) || sideName(seat);
  };

  async load() {
    this.#explorer.forget();
    if (this.study.isReviewed && this.#session.name !== null) await this.#askReview();
  }

  async #askReview() {
    this.#review ??= new Review(this.#session.link, this.study, this.#own);
    await this.#review.ask().catch((error) => {
      if (error.code !== "connection") this.#review = undefined;
      throw error;
    });
  }

  close() {
    this.#explorer.forget();
    this.#session.link.send({ cmd: "study_stop" });
  }

  /** @param {Api.Event} event */
  receive(event) {
    if (event.event === "explored") this.#explorer.receive(event);
    if (event.event === "judged") this.#review?.receive(event);
  }

  async #startReview() {
    this.study.isReviewed = true;
    this.#hasValues = false;
    // A login loads the screen again.
    await (this.#session.name === null ? askName(this.#session.link) : this.load());
  }

  /** @param {string} move */
  async #play(move) {
    const tree = this.#tree;
    const from = tree.at;
    this.#pending = move;
    redraw();
    try {
      if (this.#isRetrying && !(await this.#judge(move))) return;
      const next = tree.find(from, move) ?? (await this.#extend(from, move));
      if (tree.at === from) tree.at = next;
      soundAction(tree.here.view);
      if (this.#review?.isBehind) this.#askReview().catch(reportError);
    } finally {
      this.#pending = undefined;
      redraw();
    }
  }

  /** @param {number} from @param {string} move */
  async #extend(from, move) {
    const { position } = this.#tree.nodes[from];
    const line = await this.#session.link.fetch("line", { cmd: "line", ...this.study.terms, position, moves: [move] });
    this.study.isChanged ||= this.#retry?.from !== from;
    return this.#tree.add(from, line.plies[1], line.outcome);
  }

  /** A review of another main line begins again. */
  #reshaped = () => {
    this.#retry = null;
    if (!this.#review?.isBehind) return;
    this.#review = undefined;
    this.#askReview().catch(reportError);
  };

  async #revert() {
    if (!(await confirm("Discard your changes?", "The study opens as it was last saved.", "Discard"))) return;
    this.study.isChanged = false;
    go(location.pathname, { again: true });
  }

  /** Whether a move is good enough to stand in for the mistake. @param {string} move */
  async #judge(move) {
    const { at, here } = this.#tree;
    const judged = this.#review?.at(here.ply);
    const { moves } = await this.#explorer.settled(here.position);
    const tried = moves.find((one) => one.move === move);
    // The review and this search may differ, and the review's own two moves keep its verdict.
    const severity = move === judged?.played ? judged.severity : move !== judged?.best && tried?.severity;
    const text = tried?.text ?? move;
    const article = severity === "inaccuracy" ? "an" : "a";
    this.#retry = { from: at, verdict: severity ? `${text} is ${article} ${severity}. Try another.` : undefined };
    return !severity;
  }

  /** After a retry, the next mistake is a question too. */
  #nextMistake() {
    const tree = this.#tree;
    const retried = this.#retry && tree.nodes[this.#retry.from];
    tree.leaveVariation();
    const ply = this.#review?.mistakeAfter(retried ? retried.ply + 1 : tree.here.ply);
    if (ply === undefined) return;
    tree.at = tree.main[ply];
    if (retried) this.#tryAgain();
  }

  #tryAgain() {
    this.#tree.at = this.#tree.here.parent;
    this.#retry = { from: this.#tree.at };
  }

  #step = (/** @type {number} */ ply) => {
    this.#retry = null;
    this.#tree.step(ply);
  };

  #stepInGame = (/** @type {number} */ ply) => {
    this.#tree.leaveVariation();
    this.#step(ply);
  };

  update() {
    const { here } = this.#tree;
    if (this.#hasValues || this.#isRetrying) this.#explorer.follow(here);
    const mistake = this.#mistake;
    const moves = mistake ? undefined : this.#explored?.moves;
    this.#board.update({
      ...here,
      active: this.#pending === undefined && here.view.legal.length > 0,
      pending: this.#pending,
      values: moves,
      advice: mistake?.action ?? moves?.[0]?.action,
      flipped: this.#near === 1,
      wide: short.matches,
    });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (this.#board.key(event)) return true;
    const target = steppedTo(event, this.#tree.here.ply);
    if (target !== undefined) this.#step(target);
    else if (event.key === "]") this.#nextMistake();
    else if (event.key === "v") this.#near = other(this.#near);
    else return false;
    return true;
  }

  /** @returns {Status} */
  #status() {
    const tree = this.#tree;
    const { here } = tree;
    const hasMistakes = this.#review?.mistakeAfter(0) !== undefined;
    const next = hasMistakes && primary("Next mistake", () => this.#nextMistake());
    const mover = h("bdi", this.#nameOf(here.view.turn));
    const mistake = this.#mistake;
    if (this.#isRetrying) {
      const { verdict } = this.#retry ?? {};
      return {
        title: [this.#review?.count(here.ply + 1), "Find a better move for ", mover],
        detail: this.#pending ? "Checking…" : (verdict ?? this.#board.prompt()),
        actions: [button("Show the answer", () => this.#step(here.ply + 1)), next],
        tone: verdict ? "wrong" : "turn",
      };
    }
    if (this.#retry?.from === here.parent) return { title: `Good move: ${plyText(here)}`, actions: next, tone: "turn" };
    if (mistake) {
      return {
        title: `${this.#review?.count(here.ply)}${capital(mistake.severity)}: ${plyText(here)}`,
        detail:
          mistake.best_text &&
          `Better was ${adviceText(mistake, tree.nodes[here.parent].view)} (${mistake.value_text}).`,
        actions: [button("Try again", () => this.#tryAgain()), next],
        tone: "wrong",
      };
    }
    if (this.study.isReviewed && this.#session.name === null) {
      return {
        title: "A review needs a name",
        actions: primary("Review", () => askName(this.#session.link)),
        tone: "call",
      };
    }
    const value = this.#value;
    const back = !tree.isOnMain && button("Main line", () => tree.leaveVariation());
    if (here.view.legal.length === 0)
      return { title: "The end", detail: here.comment || here.outcome, actions: [back, next] };
    const building = this.#explored?.building ?? null;
    const worth = value && valueText(value, this.#nameOf) + (building === null ? "" : ` · table ${building}% built`);
    const detail = here.comment || (here.outcome ?? worth ?? this.#board.prompt());
    return { title: [mover, " to move"], detail, actions: [back, next] };
  }

  #movesParts() {
    const tree = this.#tree;
    const { nodes, main } = tree;
    const line = tree.lineThrough(tree.at);
    /** @param {number} node */
    const jump = (node) => {
      this.#retry = null;
      tree.at = node;
    };
    /** @param {number} ply */
    const others = (ply) =>
      nodes[line[ply - 1]].children
        .filter((node) => node !== line[ply])
        .map((node) => h("button", { onclick: () => jump(node) }, plyText(nodes[node]), signs(nodes[node])));
    const mark = (/** @type {number} */ ply) =>
      signs(nodes[line[ply]], line[ply] === main[ply] && this.#review?.mark(ply));
    const plies = line.map((node) => nodes[node]);
    const { ply } = tree.here;
    return {
      moves: movesView(plies, ply, this.#step, { mark, others }),
      steps: stepsView(line.length - 1, ply, this.#step),
    };
  }

  #aboutView() {
    const [session, study] = [this.#session, this.study];
    const { terms, source, saved, isChanged } = study;
    const standing = saved && (ownStudy(session, study) ? (saved.shared ? "Shared" : "Private") : `By ${saved.owner}`);
    return about(
      saved?.title ?? "Analysis",
      dotted(session.catalog.title(terms), standing, isChanged && "Not saved"),
      terms.game === "onitama" && iconButton("flip", "Turn the board", () => (this.#near = other(this.#near))),
      h(
        "div.actions.study",
        button("Save", () => saveStudy(session, study), { class: isChanged && "primary" }),
        button("Share", () => shareStudy(session, study)),
        button("Export", () => showExport(session, study)),
        button("New", () => newAnalysis(session)),
        button("Import", () => importGame(session.link)),
        h("a.button", { href: "/s" }, "Studies"),
        source?.match && h("a.button", { href: `/m/${source.match}` }, "Match"),
        saved && isChanged && button("Discard changes", () => this.#revert()),
      ),
    );
  }

  view() {
    const { terms, tree } = this.study;
    const { here } = tree;
    const review = this.#review;
    const near = this.#near;
    const value = this.#value;
    const side = (/** @type {Api.Seat} */ seat) =>
      sideView(here.view, seat, this.#nameOf(seat), review?.accuracyView(seat));
    const { link } = this.#session;
    const tools = [
      tool("scales", "Values", () => (this.#hasValues = !this.#hasValues), { isOn: this.#hasValues }),
      tool("hint", "Review", () => this.#startReview(), { isUsable: !review && tree.nodes.length > 1 }),
      tool("computer", "Play on", () => playFrom(this.#session, terms, here), { isUsable: here.view.legal.length > 0 }),
      tool("edit", "Set up", () => editPosition(link, terms, here.view)),
    ];
    return layout(terms.game, {
      far: side(other(near)),
      table: [(this.#hasValues || review) && gauge(value ? advantageOf(value, near) : 0, near), this.#board.view()],
      near: side(near),
      status: statusBox(this.#status()),
      tools,
      ...this.#movesParts(),
      aside: [
        this.#aboutView(),
        !this.#isRetrying && notesView(this.study, this.#reshaped),
        review?.view(here.ply, this.#stepInGame, this.#nameOf),
        this.#hasValues && !this.#isRetrying && this.#explorer.view(here, (move) => this.#play(move)),
      ],
    });
  }
}
