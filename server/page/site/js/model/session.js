// What the page knows of its server. Every event, pushed or asked for, passes through here.

import { Link } from "../net/link.js";
import { Refusal } from "../net/socket.js";
import { Catalog } from "./catalog.js";
import { Match } from "./match.js";
import { Sharing } from "./sharing.js";

/**
 * What has changed. `loaded` follows each login, once the visitor's own matches are in.
 * @typedef {{ kind: "loaded" | "down" }
 *   | { kind: "event", event: Api.Event }
 *   | { kind: "begun" | "turn" | "declined", match: Match }} Change
 */

export class Session {
  link = new Link();
  catalog = new Catalog();
  sharing = new Sharing(this.link);

  /** Null for a guest. @type {string | null} */
  name = null;
  /** @type {Map<string, Match>} */
  matches = new Map();
  /** @type {Api.Challenge[]} */
  challenges = [];
  /** The quick match that the visitor waits for. @type {Api.Terms | null} */
  seeking = null;
  /** How far the engine's table is, in percent. */
  solving = 100;

  /** Until this is set, a match that arrives was going on before the visitor came. */
  #isSettled = false;
  #isLoaded = false;
  #onchange;

  /** @param {(change: Change) => void} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
    this.link.onevent = (event) => this.#receive(event);
    this.link.ondown = () => this.#onchange({ kind: "down" });
  }

  /** Whether a screen can ask for what it shows. */
  get isReady() {
    return this.link.isUp && this.#isLoaded;
  }

  /**
   * Plays a move. It names its `rev`, so sending it again after a reconnection cannot play it twice.
   * @param {Match} match @param {string} move
   */
  async play(match, move) {
    const pending = { move, rev: match.state.rev, since: performance.now() };
    match.pending = pending;
    try {
      await this.link.request({ cmd: "move", match: match.id, move, rev: pending.rev });
    } catch (error) {
      const code = error instanceof Refusal && error.code;
      if (code !== "connection" && match.pending === pending) match.pending = null;
      if (code !== "connection" && code !== "stale") throw error;
    }
  }

  /** Stops watching. One's own match is kept, since leaving would cancel it or miss its rematch. @param {string} id */
  unwatch(id) {
    const match = this.matches.get(id);
    const isHosted = match?.isWaiting && match.state.owner === this.name && this.name !== null;
    if (match?.isMine || isHosted) return;
    this.link.send({ cmd: "leave", match: id });
    this.matches.delete(id);
  }

  /** @param {Api.Event} event */
  #receive(event) {
    if (event.event === "welcome") {
      this.#resume(event).catch(reportError);
    } else if (event.event === "state") {
      this.#receiveState(event);
    } else if (event.event === "challenge") {
      this.challenges = [...this.challenges.filter(({ from }) => from !== event.from), event];
    } else if (event.event === "solving") {
      this.solving = event.percent;
    } else if ("match" in event) {
      const match = this.matches.get(event.match);
      const wasOurs = match?.state.offer && match.state.offer.from === this.name;
      match?.receive(event);
      if (wasOurs && !event.reply && !match.state.offer) this.#onchange({ kind: "declined", match });
    }
    this.#onchange({ kind: "event", event });
  }

  /** @param {Api.Event & Api.State} state */
  #receiveState(state) {
    const known = this.matches.get(state.match);
    const was = { live: known?.isLive, myTurn: known?.isMyTurn };
    const match = known ?? new Match(state, this.catalog);
    known?.receive(state);
    this.matches.set(match.id, match);
    if (!match.isWaiting) this.challenges = this.challenges.filter((challenge) => challenge.match !== match.id);
    if (!this.#isSettled || state.reply || !match.isMine || !match.isLive) return;
    if (!was.live) {
      this.seeking = null;
      this.#onchange({ kind: "begun", match });
    } else if (match.isMyTurn && !was.myTurn) {
      this.#onchange({ kind: "turn", match });
    }
  }

  /** @param {Api.Events["welcome"]} welcome */
  async #resume({ name, links = [] }) {
    if (name !== this.name) {
      this.#isSettled = false;
      this.seeking = null;
      this.challenges = [];
      if (this.name !== null) this.matches.clear();
    }
    this.#isLoaded = false;
    this.name = name;
    this.sharing.links = links;
    const before = new Map([...this.matches.values()].map((match) => [match, match.state]));
    // The visitor's unfinished matches come before this reply. That of `games` alone could overtake them.
    this.link.send({ cmd: "tournaments" });
    const { games, levels } = await this.link.fetch("games", { cmd: "games" });
    this.catalog.games = games;
    this.catalog.levels = levels;
    this.#isSettled = true;
    this.#isLoaded = true;
    for (const [match, state] of before) {
      if (match.pending) this.play(match, match.pending.move).catch(reportError);
      // One that was not sent again has ended meanwhile.
      if (match.isMine && !state.result && match.state === state) {
        this.link.request({ cmd: "watch", match: match.id }).catch(() => this.matches.delete(match.id));
      }
    }
    if (this.seeking) this.link.send({ cmd: "quick", ...this.seeking });
    this.#onchange({ kind: "loaded" });
  }
}
