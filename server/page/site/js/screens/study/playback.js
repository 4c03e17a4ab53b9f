// Positions that arrive together and are shown one after the other, so that each move can be seen.

import { redraw } from "../../dom.js";
import { soundAction } from "../shared/layout.js";

const PAUSE_MS = 550;

export class Playback {
  /** The position that is shown, as an index into `plies`. */
  shown = 0;
  #timer = 0;

  /** @param {Api.Position} start */
  constructor(start) {
    this.plies = [{ ...start, ply: 0 }];
  }

  get here() {
    return this.plies[this.shown];
  }

  get isAtEnd() {
    return this.shown === this.plies.length - 1;
  }

  get isPlaying() {
    return this.#timer !== 0;
  }

  /** Shows the first of these at once. @param {Api.Position[]} plies */
  add(plies) {
    this.step(Infinity);
    for (const position of plies) this.plies.push({ ...position, ply: this.plies.length });
    this.#advance();
  }

  /** Takes back all after this one. @param {number} ply */
  cut(ply) {
    this.plies.length = ply + 1;
    this.step(ply);
  }

  /** Stops playing, and shows this one. @param {number} ply */
  step = (ply) => {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.shown = Math.max(0, Math.min(ply, this.plies.length - 1));
  };

  #advance() {
    if (this.isAtEnd) return;
    this.step(this.shown + 1);
    soundAction(this.here.view);
    if (!this.isAtEnd) this.#timer = setTimeout(() => this.#advance(), PAUSE_MS);
    redraw();
  }
}
