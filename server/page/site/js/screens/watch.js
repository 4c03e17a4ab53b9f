// TV: the most watched match, and then the next one.

import { h, redraw } from "../dom.js";
import { session } from "../model/session.js";
import { notice } from "../ui/widgets.js";
import { MatchScreen } from "./match/match.js";
import { resultsView } from "./results.js";

const LOOK_EVERY_MS = 2000;
/** A result stays up for this many looks. */
const RESULT_LOOKS = 3;

export class WatchScreen {
  /** Null while no game is on. @type {MatchScreen | null | undefined} */
  #showing;
  #looksSinceResult = 0;
  /** @type {Api.Played[]} */
  #results = [];
  #isClosed = false;
  #timer = setInterval(() => this.#look(), LOOK_EVERY_MS);

  title() {
    return "Watch";
  }

  load() {
    return this.#showing ? this.#showing.load() : this.#tune();
  }

  #look() {
    const isOn = this.#showing?.match?.isLive;
    if (isOn || !session.isReady) return;
    if (!this.#showing || ++this.#looksSinceResult > RESULT_LOOKS) this.#tune();
  }

  async #tune() {
    const state = await session.fetch("state", { cmd: "tv" }).catch(() => null);
    if (state && this.#isClosed) session.unwatch(state.match);
    if (this.#isClosed) return;
    if (state && state.match !== this.#showing?.match?.id) {
      this.#showing?.close();
      this.#showing = new MatchScreen(state.match);
      this.#looksSinceResult = 0;
    }
    if (!this.#showing) session.send({ cmd: "results" });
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
    this.#showing?.receive(event);
  }

  update() {
    this.#showing?.update();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.#showing?.key(event) ?? false;
  }

  view() {
    const wall = h("a.button", { href: "/tv" }, "All boards, for a projector");
    if (this.#showing) return this.#showing.view(wall);
    const text = h("p", "The next one will appear here by itself.");
    return this.#showing === null && notice("No game is on just now", text, resultsView(this.#results), wall);
  }
}
