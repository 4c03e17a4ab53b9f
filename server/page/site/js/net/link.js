// The lasting connection to the server: it logs in, and comes back by itself after a loss.

import { recall, remember, secret } from "../storage.js";
import { restoreLogin, saveLogin } from "./cookie.js";
import { Refusal, Socket, lost } from "./socket.js";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 4000;
/** How long a socket has to answer when a phone wakes up. */
const WAKING_MS = 2500;

export class Link {
  /** @type {(event: Api.Event) => void} */
  onevent = () => {};
  /** The link has gone down, or has been refused. */
  ondown = () => {};
  /** Why the server will not have us. No retry is made while this is set. @type {Refusal | null} */
  refusal = null;
  /**
   * What a link or a form has offered. It is kept only once it has worked, so a wrong one replaces nothing.
   * @type {import("../invitation.js").Invitation}
   */
  invitation = {};
  /** How many tries in a row have not reached the server. */
  failures = 0;
  /** What the server said as it stopped, until it is back. @type {string | null} */
  goodbye = null;

  /** @type {Socket | null} */
  #socket = null;
  /** The timer of the next try. */
  #retry = 0;

  get isUp() {
    return this.#socket !== null;
  }

  /** Connects as whoever was here last. */
  async connect() {
    clearTimeout(this.#retry);
    this.#retry = 0;
    this.refusal = null;
    try {
      await restoreLogin();
      await this.login({ returning: true });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.#socket) this.#lose(error);
    }
  }

  /**
   * Logs in on a new socket, which replaces the present one only if the server accepts it.
   * @param {{ name?: string | null, code?: string, returning?: boolean }} credentials `returning` if the visitor has not just chosen it.
   * @returns {Promise<void>}
   */
  async login({ name = recall("name"), code, returning }) {
    // If the cookie could not be read on arrival, a name that is typed now may still need its secret.
    if (!returning) await restoreLogin();
    const socket = new Socket();
    const claim = name === null && !code ? {} : { name, code, returning, secret: secret() };
    const known = recall("password");
    const { key, password = known } = this.invitation;
    let welcome;
    try {
      welcome = await socket.login({ ...claim, password });
    } catch (error) {
      socket.close();
      const isOutdated = error instanceof Refusal && error.code === "password" && known && known !== password;
      if (!isOutdated) throw error;
      this.invitation = {};
      return this.login({ name, code, returning });
    }
    if (key) remember("key", key);
    remember("password", password);
    if (welcome.event === "welcome") remember("name", welcome.name);
    saveLogin();

    const old = this.#socket;
    this.#socket = socket;
    this.failures = 0;
    this.goodbye = null;
    this.refusal = null;
    clearTimeout(this.#retry);
    this.#retry = 0;
    old?.close();
    socket.onevent = (event) => this.onevent(event);
    socket.onclose = (reason) => socket === this.#socket && this.#lose(reason);
    this.onevent(welcome);
  }

  /** Rejects with a Refusal. @param {Api.Command} command */
  request(command) {
    return this.#socket?.request(command) ?? Promise.reject(lost());
  }

  /**
   * Sends a command whose reply is known to be the named event.
   * @template {keyof Api.Events} Name
   * @param {Name} name @param {Api.Command} command
   */
  async fetch(name, command) {
    const reply = await this.request(command);
    if (reply.event !== name) throw new Error(`${command.cmd} was answered with ${reply.event}`);
    return /** @type {Api.Events[Name]} */ (/** @type {unknown} */ (reply));
  }

  /** Sends a command whose failure changes nothing for the visitor. @param {Api.Command} command */
  send(command) {
    this.request(command).catch(() => {});
  }

  /** The device has woken up or found a network, so there is no reason to wait. */
  wake() {
    if (this.#retry) this.connect();
    else this.#socket?.probe(WAKING_MS);
  }

  /** @param {Refusal} reason */
  #lose(reason) {
    this.#socket = null;
    if (reason.code === "stopped") this.goodbye = reason.message;
    if (["connection", "limit", "storage", "stopped"].includes(reason.code)) {
      const pause = Math.min(FIRST_PAUSE_MS * 2 ** this.failures++, LONGEST_PAUSE_MS);
      // The jitter keeps a room full of phones from all coming back at once.
      this.#retry = setTimeout(() => this.connect(), pause * (0.5 + Math.random() / 2));
    } else {
      // The name has been erased, so this browser forgets it too.
      if (reason.code === "not_found") remember("name", null);
      this.refusal = reason;
    }
    this.ondown();
  }
}
