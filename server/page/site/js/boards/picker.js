// Turns choices of places and cards into one of the actions that the server offered. It knows no rules.

/** @import { Place } from "./diagram.js" @typedef {Partial<Api.Move>} Plan */

export class Picker {
  /** The place of the chosen piece, of either side. @type {string | null} */
  selected = null;
  /** @type {string | null} */
  card = null;
  /** Actions that differ only in their card, while the player chooses one. @type {Api.Move[]} */
  ambiguous = [];
  /** @type {Plan | null} */
  premove = null;

  /** What can be chosen: legal actions, or during the other side's turn, plans. @type {Plan[]} */
  #options = [];
  #play;

  /** @param {(action: Api.Move) => void} play */
  constructor(play) {
    this.#play = play;
  }

  /** It is the player's turn. A premove is played if it is legal, and forgotten if not. @param {Api.Move[]} legal */
  offer(legal) {
    this.#options = legal;
    const premove = this.premove;
    if (!premove) return;
    this.premove = null;
    this.card = premove.card ?? null;
    this.#commit(this.#from(premove.from).filter(({ to }) => to === premove.to));
  }

  /** It is not the player's turn. @param {Plan[]} plans What they may premove. */
  wait(plans) {
    this.#options = plans;
    this.ambiguous = [];
    if (plans.length === 0) this.premove = null;
  }

  clear() {
    this.selected = this.card = this.premove = null;
    this.ambiguous = [];
  }

  /** @param {string} id */
  canMove(id) {
    return this.#options.some(({ from }) => from === id);
  }

  /** Where the selected piece can go or, with none, the places that are an action by themselves. */
  get targets() {
    return [...new Set(this.#from(this.selected ?? undefined).flatMap(({ to, remove }) => to ?? remove ?? []))];
  }

  /** @param {string} card */
  pickCard(card) {
    const passes = this.#options.filter(({ to }) => !to);
    const settled = [...this.ambiguous, ...passes].filter((action) => action.card === card);
    if (settled.length > 0) this.#commit(settled);
    else this.card = this.card === card ? null : card;
  }

  /** @param {Place} place */
  pick({ id, piece }) {
    const reaches = (/** @type {Plan} */ { to, remove }) => (to ?? remove) === id;
    const moves = this.selected ? this.#from(this.selected).filter(reaches) : [];
    // With a man chosen to move, a slip must not put another.
    const found = this.selected && this.canMove(this.selected) ? moves : this.#from(undefined).filter(reaches);
    this.ambiguous = [];
    this.premove = null;
    if (found.length > 0) this.#commit(found);
    else this.selected = piece && id !== this.selected ? id : null;
  }

  /** @param {string | undefined} origin */
  #from(origin) {
    return this.#options.filter(({ from, card }) => from === origin && (!card || !this.card || card === this.card));
  }

  /** @param {Plan[]} found */
  #commit(found) {
    const actions = /** @type {Api.Move[]} */ (found.filter(({ move }) => move));
    const card = this.card ?? undefined;
    this.clear();
    if (actions.length === 1) {
      this.#play(actions[0]);
    } else if (actions.length > 1) {
      this.ambiguous = actions;
      this.selected = actions[0].from ?? null;
    } else if (found.length > 0) {
      this.premove = { ...found[0], card };
    }
  }
}
