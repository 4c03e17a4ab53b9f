// What the page knows of the tournaments that the visitor follows or has entered.

/** @typedef {Api.Tournament & { read: number }} Tournament `read` is when it came, by `performance.now()`. */

export class Tournaments {
  /** @type {Map<string, Tournament>} */
  #known = new Map();
  /** What the visitor was last told as an entrant of each. @type {Map<string, string | null>} */
  #alerts = new Map();

  /** @param {string | null | undefined} id */
  get(id) {
    return id ? this.#known.get(id) : undefined;
  }

  /** Returns what the visitor must hear of it and has not yet. @param {Api.Event & Api.Tournament} event */
  receive(event) {
    const { tournament, your_alert, reply } = event;
    const isNew = !reply && your_alert !== this.#alerts.get(tournament);
    this.#known.set(tournament, { ...event, read: performance.now() });
    this.#alerts.set(tournament, your_alert);
    return isNew ? your_alert : null;
  }

  /** A new connection follows none, and may have missed anything. */
  forget() {
    this.#known.clear();
  }
}

/** A match's board, if an arbiter has ruled its result. @param {Api.Tournament | undefined} tournament @param {string} id */
export const ruledBoard = (tournament, id) =>
  tournament?.pairings.flatMap(({ boards }) => boards).find(({ match, ruled }) => ruled && match === id);

/** The round that a match is of, from 1. @param {Api.Tournament} tournament @param {string} id */
export const roundOf = ({ pairings, round }, id) =>
  pairings.findIndex(({ boards }) => boards.some(({ match }) => match === id)) + 1 || round;

/** @param {string} name */
export const seasonPath = (name) => `/season?${new URLSearchParams({ name })}`;
