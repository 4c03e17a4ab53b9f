// All that the page knows of one match.

import { isInDays } from "../ui/words.js";
import { sideName } from "../ui/words.js";

const CHAT_KEPT = 300;
export const DELAY_MS = 600;

export class Match {
  /** Every position from the start that has arrived, with no gaps. @type {Api.Position[]} */
  plies = [];
  /** By ply. @type {(Api.Analysis | undefined)[]} */
  analyses = [];
  /** Oldest first. @type {Api.Events["chat"][]} */
  chat = [];
  /** The newest line of chat, until it has been seen. @type {{ from: string, text: string } | null} */
  unread = null;
  /** The latest, for a spectator. @type {Api.Commentary | null} */
  commentary = null;
  /** Our move, until the server has answered it. @type {{ move: string, rev: number, since: number } | null} */
  pending = null;
  /** When the clocks stood as `state` says, by `performance.now()`. */
  clocksRead = 0;
  #catalog;

  /** @param {Api.State} state @param {import("./catalog.js").Catalog} catalog */
  constructor(state, catalog) {
    this.#catalog = catalog;
    this.id = state.match;
    this.state = state;
    this.#take(state);
  }

  /** @param {Api.Event} event */
  receive(event) {
    if (event.event === "state") {
      this.#take(event);
    } else if (event.event === "can") {
      this.state = { ...this.state, can: event.can, can_named: event.can_named };
    } else if (event.event === "offer") {
      const { kind, from, offer_text, can, can_named } = event;
      this.state = {
        ...this.state,
        can,
        can_named,
        offer_text: offer_text ?? undefined,
        offer: kind && from ? { kind, from } : null,
      };
    } else if (event.event === "chat") {
      this.#addChat(event);
    } else if (event.event === "commentary") {
      this.commentary = event;
    } else if (event.event === "history") {
      event.plies.forEach((ply) => this.#addPly(ply));
    } else if (event.event === "analysis" && event.rev === this.state.rev) {
      this.analyses[event.ply] = event;
    }
  }

  /** @param {Api.State} state */
  #take(state) {
    const { actions } = state;
    const undone = this.plies.findIndex(
      ({ ply, view }) => ply > state.ply || (actions && ply > 0 && view.last?.move !== actions[ply - 1]),
    );
    if (undone >= 0) this.plies.length = undone;
    this.analyses = this.analyses.slice(0, Math.min(this.plies.length, state.ply + 1));
    this.clocksRead = performance.now();
    if (state.rev !== this.pending?.rev) this.pending = null;
    this.state = state;
    this.#addPly(state);
  }

  /** The earlier lines come again with each connection. @param {Api.Events["chat"]} line */
  #addChat(line) {
    if (this.chat.some(({ number }) => number === line.number)) return;
    this.chat = [...this.chat, line].sort((a, b) => a.number - b.number).slice(-CHAT_KEPT);
    // One that was left for the visitor with the latest turn is still news. A turn has up to two plies.
    const isLeftForUs = this.isMyTurn && line.ply >= this.state.ply - 2;
    if (!line.earlier || isLeftForUs) this.unread = line;
  }

  /** @param {Api.Position} position */
  #addPly({ ply, position, view, messages }) {
    if (ply === this.plies.length && ply <= this.state.ply) this.plies.push({ ply, position, view, messages });
  }

  /** Whether the server would take this command, if need be once the visitor has a name. @param {string} command */
  can(command) {
    return this.state.can.includes(command) || Boolean(this.state.can_named?.includes(command));
  }

  /** Our move has been on its way for long enough to say so. */
  get isDelayed() {
    return this.pending !== null && performance.now() - this.pending.since > DELAY_MS;
  }

  /** The seats, with the receiver of a challenge in the one that is kept for them. */
  get players() {
    const { seats, invited, ply } = this.state;
    const keptFor = ply === 0 && invited && !seats.includes(invited) ? invited : null;
    return seats.map((name) => name ?? keptFor);
  }

  get isWaiting() {
    return !this.state.result && this.state.seats.includes(null);
  }

  get isLive() {
    return !this.state.result && !this.isWaiting;
  }

  get isMine() {
    return this.state.yours.length > 0;
  }

  get isMyTurn() {
    return this.isLive && this.state.yours.some((seat) => seat === this.state.turn);
  }

  get isBetweenPeople() {
    return new Set(this.state.seats.filter((name) => name !== null && !this.#catalog.isComputer(name))).size === 2;
  }

  /** Each turn has days, so the players come and go as they like. */
  get isOverDays() {
    return isInDays(this.state.clock);
  }

  /** When the clock that runs is out, by `performance.now()`. With none, it is later than any. */
  get deadline() {
    const { ticking, clocks_ms } = this.state;
    return ticking && clocks_ms ? this.clocksRead + clocks_ms[ticking - 1] : Number.MAX_SAFE_INTEGER;
  }

  /** The visitor loses it by staying away. */
  get isUrgent() {
    if (this.isOverDays) return false;
    return this.isMine && this.isLive && Boolean(this.state.tournament || (this.isBetweenPeople && this.state.clock));
  }

  /** @param {Api.Seat} seat */
  hasComputer(seat) {
    return this.#catalog.isComputer(this.state.seats[seat - 1]);
  }

  /** The visitor's seat, if they have exactly one. */
  get mySeat() {
    return this.state.yours.length === 1 ? this.state.yours[0] : null;
  }

  /** Who sits there, or "Player N" where that would not tell the seats apart. @param {Api.Seat} seat */
  nameOf(seat) {
    const { seats } = this.state;
    return (seats[0] !== seats[1] && seats[seat - 1]) || sideName(seat);
  }
}
