// One WebSocket to /api: pairs commands with their replies, and notices when the server has gone silent.

const PING_EVERY_MS = 4000;
const SILENCE_MS = 10_000;
/** These may wait for a search, and a ping's reply waits behind them. */
const SEARCHES = ["puzzle", "puzzle_move", "puzzle_solution", "explore"];
const SEARCH_MS = 60_000;

/** An `error` event, or the code `connection` for a command whose socket closed before the reply. */
export class Refusal extends Error {
  /** @param {{ code: string, message: string }} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export const lost = () => new Refusal({ code: "connection", message: "there is no connection to the server" });

export class Socket {
  /** @type {(event: Api.Event) => void} */
  onevent = () => {};
  /** @type {(reason: Refusal) => void} */
  onclose = () => {};

  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/api`);
  /** Replies come in the order of their commands. @type {Pending[]} */
  #waiting = [];
  #pinger = setInterval(() => this.probe(), PING_EVERY_MS);
  #deadline = 0;
  #isClosed = false;

  /** @typedef {{ resolve: (event: Api.Event) => void, reject: (reason: Refusal) => void, cmd?: string }} Pending */

  /** Resolves with the `welcome`. @param {object} credentials @returns {Promise<Api.Event>} */
  login(credentials) {
    this.#socket.onopen = () => this.#socket.send(JSON.stringify({ cmd: "login", ...credentials }));
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.close();
    this.#deadline = setTimeout(() => this.close(), SILENCE_MS);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {Api.Command} command @returns {Promise<Api.Event>} */
  request(command) {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(lost());
    this.#socket.send(JSON.stringify(command));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, cmd: command.cmd }));
  }

  /** Closes the socket unless the server is heard from soon. */
  probe(patience = SILENCE_MS) {
    if (this.#deadline) return;
    const isSearching = this.#waiting.some(({ cmd = "" }) => SEARCHES.includes(cmd));
    this.#deadline = setTimeout(() => this.close(), isSearching ? SEARCH_MS : patience);
    this.request({ cmd: "ping" }).catch(() => {});
  }

  close(reason = lost()) {
    if (this.#isClosed) return;
    this.#isClosed = true;
    clearInterval(this.#pinger);
    clearTimeout(this.#deadline);
    this.#socket.onmessage = null;
    this.#socket.close();
    this.onclose(reason);
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  /** @param {Api.Event} event */
  #receive(event) {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    const pending = event.reply && this.#waiting.shift();
    if (event.event !== "error") {
      this.onevent(event);
      pending?.resolve(event);
    } else if (pending) {
      pending.reject(new Refusal(event));
    } else {
      this.close(new Refusal(event));
    }
  }
}
