// What the page knows of its server. Every event, pushed or asked for, passes through here.

import { Link } from "../net/link.js";
import { Refusal } from "../net/socket.js";
import { Catalog } from "./catalog.js";
import { Match } from "./match.js";
import { Notifications } from "./notifications.js";
import { Sharing } from "./sharing.js";
import { Tournaments } from "./tournament.js";

/**
 * What has changed. `loaded` follows each login, once the visitor's own matches are in.
 * @typedef {{ kind: "loaded" | "down" | "challenged" | "searchEnded" }
 *   | { kind: "entrant", tournament: string, alert: string }
 *   | { kind: "event", event: Api.Event }
 *   | { kind: "begun" | "turn" | "ended" | "offered" | "declined", match: Match }} Change
 */

/** @typedef {{ match: string, game: Api.Game, text: string }} Ending */

export class Session {
  link = new Link();
  catalog = new Catalog();
  tournaments = new Tournaments();
  sharing = new Sharing(this.link);
  notifications = new Notifications(this.link);

  /** Null for a guest. @type {string | null} */
  name = null;
  /** @type {Map<string, Match>} */
  matches = new Map();
  /** By match: the visitor's games that have ended out of their sight, until they look. @type {Map<string, Ending>} */
  endings = new Map();
  /** The quick match that the visitor waits for. @type {Api.FullTerms | null} */
  seeking = null;
  /** Those whose chat and challenges the visitor does not want. @type {string[]} */
  blocked = [];
  /** Whether the visitor is a moderator. */
  moderates = false;
  /** What a moderator sees of the server. @type {Api.Overview | null} */
  overview = null;
  /** How far the engine's table is, in percent. */
  solving = 100;
  /** The first login is complete. */
  hasLoaded = false;

  /** Oldest first. @type {Map<string, Api.Challenge>} */
  #challenges = new Map();
  /** The matches of all the challenges that this page has been told of. @type {Set<string>} */
  #announced = new Set();
  /** Until this is set, a match that arrives was going on before the visitor came. */
  #isSettled = false;
  #isReady = false;
  /** Called when the server has told all that it tells a new connection. */
  #onready = () => {};
  #onchange;

  /** @param {(change: Change) => void} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
    this.link.onevent = (event) => this.#receive(event);
    this.link.ondown = () => this.#onchange({ kind: "down" });
  }

  /** Whether a screen can ask for what it shows. */
  get isReady() {
    return this.link.isUp && this.#isReady;
  }

  /** The visitor's unfinished games: those that wait for them first, and then by deadline. */
  get ownGames() {
    const own = [...this.matches.values()].filter((match) => match.isMine && !match.state.result);
    const waits = (/** @type {Match} */ { isMyTurn, state }) =>
      Number(isMyTurn || Boolean(state.offer && state.offer.from !== this.name));
    return own.sort((a, b) => waits(b) - waits(a) || a.deadline - b.deadline);
  }

  /** The next game against a person, or over days, that waits for the visitor. @param {string} [after] It is left out. */
  nextTurn(after) {
    const waiting = this.ownGames.filter((match) => match.isMyTurn && (match.isBetweenPeople || match.isOverDays));
    const next = waiting[(waiting.findIndex(({ id }) => id === after) + 1) % waiting.length];
    return next?.id === after ? undefined : next;
  }

  /** Each person's latest. */
  get latestChallenges() {
    return [
      ...new Map(
        [...this.#challenges.values()]
          .filter(({ from }) => !this.blocked.includes(from))
          .map((challenge) => [challenge.from, challenge]),
      ).values(),
    ];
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
    } else if (event.event === "ready") {
      this.#onready();
    } else if (event.event === "state") {
      this.#receiveState(event);
    } else if (event.event === "challenge") {
      this.#challenges.set(event.match, event);
      if (!this.#announced.has(event.match)) this.#onchange({ kind: "challenged" });
      this.#announced.add(event.match);
    } else if (event.event === "challenge_ended") {
      this.#challenges.delete(event.match);
    } else if (event.event === "seek") {
      this.seeking = event.terms;
    } else if (event.event === "tournament") {
      const alert = this.tournaments.receive(event);
      if (alert) this.#onchange({ kind: "entrant", tournament: event.tournament, alert });
    } else if (event.event === "blocked") {
      this.blocked = event.names;
    } else if (event.event === "moderator") {
      this.moderates = event.moderator;
      if (this.moderates) this.link.send({ cmd: "moderation" });
    } else if (event.event === "moderation") {
      this.overview = event;
    } else if (event.event === "solving") {
      this.solving = event.percent;
    } else if ("match" in event) {
      const match = this.matches.get(event.match);
      const before = match?.state.offer;
      match?.receive(event);
      const offer = match?.state.offer;
      if (match?.isMine && !event.reply) {
        if (before?.from === this.name && !offer) this.#onchange({ kind: "declined", match });
        if (!before && offer && offer.from !== this.name) this.#onchange({ kind: "offered", match });
      }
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
    if (!known && match.isMine && state.offer && !state.reply) this.#onchange({ kind: "offered", match });
    if (was.live && state.result && match.isMine && match.isOverDays && !state.reply)
      this.#onchange({ kind: "ended", match });
    // A search that was taken up again can be paired before the connection is ready.
    const mayBeNew = this.#isSettled || this.seeking;
    if (!mayBeNew || !match.isMine || !match.isLive || state.reply) return;
    if (!was.live) {
      this.#onchange({ kind: "begun", match });
    } else if (match.isMyTurn && !was.myTurn) {
      this.#onchange({ kind: "turn", match });
    }
  }

  /** @param {Api.Events["welcome"]} welcome */
  async #resume({ name, links = [], link_warning, public_url }) {
    const wasSeeking = name === this.name && this.seeking !== null;
    if (name !== this.name) this.#isSettled = false;
    if (name !== this.name && this.name !== null) {
      this.matches.clear();
      this.endings.clear();
    }
    this.seeking = null;
    this.#challenges.clear();
    this.tournaments.forget();
    this.blocked = [];
    this.moderates = false;
    this.#isReady = false;
    this.name = name;
    this.sharing.links = links;
    this.sharing.warning = link_warning;
    this.sharing.publicUrl = public_url;
    const before = new Map([...this.matches.values()].map((match) => [match, match.state]));
    const ready = new Promise((resolve) => (this.#onready = () => resolve(null)));
    await Promise.all([this.catalog.load(this.link), ready]);
    this.#isSettled = true;
    this.#isReady = true;
    this.hasLoaded = true;
    this.notifications.resume();
    for (const [match, state] of before) {
      if (match.pending) this.play(match, match.pending.move).catch(reportError);
      // One that was not sent again has ended meanwhile. Of one that had ended, an offer may have lapsed.
      const mayChange = !state.result || (match.isBetweenPeople && !state.next);
      if (match.isMine && mayChange && match.state === state) {
        this.link.request({ cmd: "watch", match: match.id }).catch(() => this.matches.delete(match.id));
      }
    }
    const isPlaying = [...this.matches.values()].some(({ isUrgent }) => isUrgent);
    if (wasSeeking && !this.seeking && !isPlaying) this.#onchange({ kind: "searchEnded" });
    this.#onchange({ kind: "loaded" });
  }
}
