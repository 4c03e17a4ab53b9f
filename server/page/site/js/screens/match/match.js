// The screen of one match. It decides which position is shown, and lays out the parts.

import { Board } from "../../boards/board.js";
import { TribeBoard } from "../../boards/tribe.js";
import { redraw } from "../../dom.js";
import { DELAY_MS } from "../../model/match.js";
import { goUnasked } from "../../router.js";
import { sound } from "../../ui/sound.js";
import { iconButton, missing } from "../../ui/widgets.js";
import { dotted, timeControl, versus } from "../../ui/words.js";
import { unlessMissing } from "../shared/missing.js";
import { showRules } from "../rules.js";
import { about, layout, other, short, soundAction, usualSeat } from "../shared/layout.js";
import { movesView, steppedTo, stepsView } from "../shared/moves.js";
import { chatBanner, chatView } from "./chat.js";
import { Coach } from "./coach.js";
import { commentaryView } from "./commentary.js";
import { download, toolsOf } from "./controls.js";
import { eventView, interludeView } from "./event.js";
import { playerView } from "./players.js";
import { statusView } from "./status.js";

/**
 * @import { Session } from "../../model/session.js"
 * @import { Match } from "../../model/match.js"
 * @import { Child } from "../../dom.js"
 */

export class MatchScreen {
  #session;
  #id;
  #isMissing = false;
  #isFlipped = false;
  /** The visitor's game has ended here, and they have not asked for its board since. */
  #hasInterlude = false;
  /** The earlier ply that is shown, if one is. @type {number | null} */
  #viewing = null;
  /** @type {Board | TribeBoard | undefined} */
  #board;
  #coach;
  /** The state at the last drawing. @type {Api.State | undefined} */
  #before;
  #isFetchingHistory = false;
  /** The tournament that has been asked for on this connection. @type {string | undefined} */
  #followed;

  /** @param {Session} session @param {string} id */
  constructor(session, id) {
    this.#session = session;
    this.#id = id.toLowerCase();
    this.#coach = new Coach(session);
  }

  get match() {
    return this.#session.matches.get(this.#id);
  }

  title() {
    return this.match ? versus(this.match.players) : "Match";
  }

  async load() {
    this.#coach.forgetRequest();
    this.#followed = undefined;
    this.#session.endings.delete(this.#id);
    this.#isMissing = !(await unlessMissing(this.#session.link.fetch("state", { cmd: "watch", match: this.#id })));
  }

  close() {
    this.#session.unwatch(this.#id);
    if (this.#followed) this.#session.link.send({ cmd: "tournament_unfollow", tournament: this.#followed });
  }

  isBusy() {
    const match = this.match;
    return Boolean(match?.isLive && match.isMine && match.isBetweenPeople && !match.isOverDays);
  }

  keepsAwake() {
    return Boolean(this.match?.isLive && !this.match.isOverDays);
  }

  banner() {
    return this.match && chatBanner(this.match, this.#session.name);
  }

  update() {
    const match = this.match;
    if (!match) return;
    const { state } = match;
    if (this.#viewing !== null && this.#viewing >= state.ply) this.#viewing = null;
    this.#announce(match);
    this.#fetchHistory(match);
    this.#followTournament(state);
    this.#coach.update(match, this.#shown(match).ply);

    const play = (/** @type {string} */ move) => {
      this.#session.play(match, move).finally(redraw);
      setTimeout(redraw, DELAY_MS + 50);
      redraw();
    };
    this.#board ??= state.view.game === "tribe" ? new TribeBoard(state.view, play) : new Board(state.view, play);
    const isCurrent = this.#viewing === null;
    this.#board.update({
      ...this.#shown(match),
      active: isCurrent && state.can.includes("move") && !match.pending,
      premover: isCurrent && match.isLive ? match.mySeat : null,
      pending: match.pending?.move,
      advice: this.#coach.advice(match, this.#shown(match).ply),
      flipped: this.#nearSeat(match) === 1,
      wide: short.matches,
    });
  }

  /** Sounds what has changed since the last drawing, and follows a rematch. @param {Match} match */
  #announce({ state, isMine }) {
    const before = this.#before ?? state;
    this.#before = state;
    if (state.result && !before.result) this.#hasInterlude = isMine;
    if (state.result && !before.result) sound("end");
    else if (state.ply > before.ply) soundAction(state.view);
    if (state.next && !before.next && isMine) queueMicrotask(() => goUnasked(`/m/${state.next}`));
  }

  /** A player is told of their tournament unasked. @param {Api.State} state */
  #followTournament({ tournament, yours }) {
    const isTold = yours.length > 0 && this.#session.tournaments.get(tournament);
    if (!tournament || isTold || this.#followed || !this.#session.isReady) return;
    this.#followed = tournament;
    this.#session.link.send({ cmd: "tournament", tournament });
  }

  /** @param {Match} match */
  async #fetchHistory(match) {
    const from = match.plies.length;
    if (from > match.state.ply || this.#isFetchingHistory || !this.#session.isReady) return;
    this.#isFetchingHistory = true;
    await this.#session.link.request({ cmd: "history", match: match.id, from }).catch(() => {});
    this.#isFetchingHistory = false;
    if (match.plies.length > from) redraw();
  }

  /** @param {Match} match @returns {Api.Position} */
  #shown(match) {
    return (this.#viewing !== null && match.plies[this.#viewing]) || match.state;
  }

  /** The seat at the bottom. @param {Match} match @returns {Api.Seat} */
  #nearSeat({ mySeat, state }) {
    const usual = mySeat ?? usualSeat(state.game);
    return this.#isFlipped ? other(usual) : usual;
  }

  /** @param {number} ply */
  #step(ply) {
    this.#viewing = Math.max(0, ply);
    this.#hasInterlude = false;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const match = this.match;
    if (!match) return false;
    if (this.#board?.key(event)) return true;
    const { ply } = this.#shown(match);
    const target = steppedTo(event, ply);
    if (target !== undefined) this.#step(target);
    else if (event.key === "v" && match.state.game === "onitama") this.#isFlipped = !this.#isFlipped;
    else if (event.key === "?") showRules(this.#session.link, match.state);
    else return false;
    return true;
  }

  /** @param {Match} match @param {Child} more */
  #aboutView({ state, isWaiting }, more) {
    // A seat that was given up has settled the ratings already.
    const isAtStake = state.rated && (state.result || !state.rating_changes);
    const standing = state.seats.length === 2 && (isAtStake ? "Rated" : "Casual");
    const flip = () => (this.#isFlipped = !this.#isFlipped);
    return about(
      state.run?.title ?? this.#session.catalog.title(state),
      dotted(
        timeControl(state.clock),
        standing,
        state.run && (state.run.counts ? "Counts for the leaderboard" : "Practice"),
        state.private && "Private",
        state.commentary && "Commentary for spectators",
      ),
      state.game === "onitama" && iconButton("flip", "Turn the board", flip),
      !isWaiting && iconButton("download", "Download", () => download(this.#session.link, state)),
      iconButton("help", "Rules and keys", () => showRules(this.#session.link, state)),
      more,
    );
  }

  /** @param {Child} [extra] Goes beneath the game's name. */
  view(extra) {
    const match = this.match;
    const board = this.#board;
    if (this.#isMissing) return missing("There is no such match");
    if (!match || !board) return null;
    const shown = this.#shown(match);
    const near = match.state.seats.length === 1 ? 1 : this.#nearSeat(match);
    const coach = this.#coach;
    const step = (/** @type {number} */ ply) => this.#step(ply);
    const isRun = board instanceof TribeBoard;
    const hasMenu = isRun && match.isMyTurn && this.#viewing === null;
    const tournament = this.#session.tournaments.get(match.state.tournament);
    const { tools, more } = toolsOf(this.#session, match, coach);
    const { game, variant, result } = match.state;
    const kind = [variant === "expedition" && variant, isRun && result && "ended"].filter(Boolean).join(" ");
    return layout(
      game,
      {
        far: isRun ? board.kit() : playerView(this.#session, match, shown.view, other(near)),
        table: [
          coach.barView(match, shown.ply, near),
          board.view(),
          tournament && this.#hasInterlude && interludeView(tournament, this.#session.name, () => step(Infinity)),
        ],
        near: playerView(this.#session, match, shown.view, near),
        status: statusView(this.#session, match, shown, { prompt: board.prompt(), coach, step }),
        menu: isRun && match.isMine && !match.state.result ? hasMenu && board.menu() : undefined,
        tools,
        steps: !match.isWaiting && stepsView(match.state.ply, shown.ply, step),
        more: [isRun && board.hints(), more, coach.valueView(match, shown.ply)],
        moves: movesView(match.plies, shown.ply, step),
        aside: [
          tournament && eventView(tournament, match, this.#session.name),
          commentaryView(match, step),
          this.#aboutView(match, extra),
          chatView(this.#session, match),
        ],
      },
      kind,
    );
  }
}
