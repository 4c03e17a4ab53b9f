// TV: the most watched match, and then the next one.

import { h, redraw } from "../dom.js";
import { notice } from "../ui/widgets.js";
import { MatchScreen } from "./match/match.js";
import { resultsView } from "./shared/results.js";

/** @import { Session } from "../model/session.js" */

const POLL_MS = 2000;
/** A result stays up for this many polls. */
const RESULT_POLLS = 3;
/** A board on which nobody has moved for this long makes way for any that is livelier. */
const STALLED_MS = 60_000;

export class WatchScreen {
  #session;
  /** Null while no game is on. @type {MatchScreen | null | undefined} */
  #showing;
  #pollsSinceResult = 0;
  /** @type {Api.Played[]} */
  #results = [];
  /** The position that is shown, and since when. */
  #seen = { position: "", since: 0 };
  #isClosed = false;
  #timer = setInterval(() => this.#poll(), POLL_MS);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  title() {
    return "Watch";
  }

  load() {
    return this.#showing ? this.#showing.load() : this.#showMostWatched();
  }

  #poll() {
    const match = this.#showing?.match;
    if (!this.#session.isReady) return;
    if (!match || (match.isLive ? this.#isStalled(match) : ++this.#pollsSinceResult > RESULT_POLLS))
      this.#showMostWatched();
  }

  /** @param {import("../model/match.js").Match} match */
  #isStalled({ id, state }) {
    const position = `${id} ${state.rev}`;
    if (position !== this.#seen.position) this.#seen = { position, since: performance.now() };
    return !state.connected[state.view.turn - 1] || performance.now() - this.#seen.since > STALLED_MS;
  }

  async #showMostWatched() {
    const state = await this.#session.link.fetch("state", { cmd: "tv" }).catch(() => null);
    if (state && this.#isClosed) this.#session.unwatch(state.match);
    if (this.#isClosed) return;
    if (state && state.match !== this.#showing?.match?.id) {
      this.#showing?.close();
      this.#showing = new MatchScreen(this.#session, state.match);
      this.#pollsSinceResult = 0;
    }
    if (!this.#showing) this.#session.link.send({ cmd: "results" });
    // With nothing new on, the last result stays.
    this.#showing ??= null;
    redraw();
  }

  close() {
    this.#isClosed = true;
    clearInterval(this.#timer);
    this.#showing?.close();
  }

  /** @param {Api.Event} event */
  receive(event) {
    if (event.event === "results") this.#results = event.results;
  }

  keepsAwake() {
    return this.#showing?.keepsAwake() ?? false;
  }

  update() {
    this.#showing?.update();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.#showing?.key(event) ?? false;
  }

  view() {
    const projector = h("a.button", { href: "/tv" }, "All boards, for a projector");
    if (this.#showing) return this.#showing.view(projector);
    const text = h("p", "The next one will appear here by itself.");
    return (
      this.#showing === null &&
      notice("No game is on just now", text, resultsView(this.#session.catalog, this.#results), projector)
    );
  }
}
