// What the page knows of its server. Every event, pushed or asked for, passes through here.

import { Link } from "../net/link.js";
import { Refusal } from "../net/socket.js";
import { Match } from "./match.js";

/**
 * What there is to tell. `loaded` follows each login, once the visitor's own matches are in.
 * @typedef {{ kind: "loaded" | "down" }
 *   | { kind: "event", event: Api.Event }
 *   | { kind: "begun" | "turn" | "declined", match: Match }} News
 */

class Session {
  link = new Link();
  /** @type {(news: News) => void} */
  onnews = () => {};

  /** Null for a guest. @type {string | null} */
  name = null;
  /** This server's addresses, for others. @type {string[]} */
  links = [];
  /** Empty until the first login is complete. @type {Api.GameInfo[]} */
  games = [];
  /** @type {string[]} */
  levels = [];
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

  constructor() {
    this.link.onevent = (event) => this.#receive(event);
    this.link.ondown = () => this.onnews({ kind: "down" });
  }

  /** Whether a screen can ask for what it shows. */
  get isReady() {
    return this.link.isUp && this.#isLoaded;
  }

  /**
   * Sends a command whose reply is known to be the named event.
   * @template {keyof Api.Events} Name
   * @param {Name} name @param {Api.Command} command
   */
  async fetch(name, command) {
    const reply = await this.link.request(command);
    if (reply.event !== name) throw new Error(`${command.cmd} was answered with ${reply.event}`);
    return /** @type {Api.Events[Name]} */ (/** @type {unknown} */ (reply));
  }

  /** Sends a command whose failure changes nothing for the visitor. @param {Api.Command} command */
  send(command) {
    this.link.request(command).catch(() => {});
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
    this.send({ cmd: "leave", match: id });
    this.matches.delete(id);
  }

  /** @param {string | null} name */
  isComputer(name) {
    return name !== null && this.levels.includes(name);
  }

  /** @param {Match} match */
  isBetweenPeople({ state: { seats } }) {
    return new Set(seats.filter((name) => name !== null && !this.isComputer(name))).size === 2;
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
      if (wasOurs && !event.reply && !match.state.offer) this.onnews({ kind: "declined", match });
    }
    this.onnews({ kind: "event", event });
  }

  /** @param {Api.Event & Api.State} state */
  #receiveState(state) {
    const known = this.matches.get(state.match);
    const was = { live: known?.isLive, myTurn: known?.isMyTurn };
    const match = known ?? new Match(state);
    known?.receive(state);
    this.matches.set(match.id, match);
    if (!match.isWaiting) this.challenges = this.challenges.filter((challenge) => challenge.match !== match.id);
    if (!this.#isSettled || state.reply || !match.isMine || !match.isLive) return;
    if (!was.live) {
      this.seeking = null;
      this.onnews({ kind: "begun", match });
    } else if (match.isMyTurn && !was.myTurn) {
      this.onnews({ kind: "turn", match });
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
    this.links = links;
    const before = new Map([...this.matches.values()].map((match) => [match, match.state]));
    // The visitor's unfinished matches come before this reply. That of `games` alone could overtake them.
    this.send({ cmd: "tournaments" });
    const { games, levels } = await this.fetch("games", { cmd: "games" });
    this.games = games;
    this.levels = levels;
    this.#isSettled = true;
    this.#isLoaded = true;
    for (const [match, state] of before) {
      if (match.pending) this.play(match, match.pending.move).catch(reportError);
      // One that was not sent again has ended meanwhile.
      if (match.isMine && !state.result && match.state === state) {
        this.link.request({ cmd: "watch", match: match.id }).catch(() => this.matches.delete(match.id));
      }
    }
    if (this.seeking) this.send({ cmd: "quick", ...this.seeking });
    this.onnews({ kind: "loaded" });
  }
}

export const session = new Session();
