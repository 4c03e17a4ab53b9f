// The real programs, on loopback and in temporary folders.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const PROGRAMS = process.env.PARLOR_PROGRAMS ?? fileURLToPath(new URL("../../../target/debug", import.meta.url));

/** One running program, read line by line. */
class Program {
  /** @param {string} name @param {string[]} args @param {string} home */
  constructor(name, args, home) {
    const env = { ...process.env, PARLOR_HOME: home, PARLOR_NO_TABLES: "1", RUST_LOG: "warn" };
    this.child = spawn(join(PROGRAMS, name), args, { env, stdio: ["pipe", "pipe", "inherit"] });
    this.exited = once(this.child, "exit");
    this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  /** The next line that matches. @param {RegExp} pattern */
  async until(pattern) {
    for (;;) {
      const line = await this.lines.next();
      if (line.done) throw new Error(`the program ended before it printed ${pattern}`);
      if (pattern.test(line.value)) return line.value;
    }
  }

  /** @param {string} line */
  type(line) {
    this.child.stdin.write(`${line}\n`);
  }

  /** @param {NodeJS.Signals} signal */
  async kill(signal = "SIGKILL") {
    this.child.kill(signal);
    await this.exited;
  }
}

/** A player on `parlor pipe`. */
class Bot {
  /** @param {Program} program */
  constructor(program) {
    this.program = program;
  }

  /** Resolves with the reply, and throws if that is an error. @param {{ cmd: string, [field: string]: unknown }} command */
  async send(command) {
    this.program.type(JSON.stringify(command));
    const reply = JSON.parse(await this.program.until(/"reply":true/));
    if (reply.event === "error") throw new Error(`${command.cmd}: ${reply.message}`);
    return reply;
  }

  /** @param {string} match @param {string[]} moves */
  async play(match, ...moves) {
    for (const move of moves) await this.send({ cmd: "move", match, move });
  }
}

export class Server {
  #home = mkdtempSync(join(tmpdir(), "parlor-page-"));
  /** @type {Program[]} */
  #clients = [];
  /** @type {Program | undefined} */
  #program;
  #flags;
  address = "127.0.0.1:0";

  /** @param {string[]} flags */
  constructor(flags = []) {
    this.#flags = flags;
  }

  get url() {
    return `http://${this.address}`;
  }

  /** Starts it, on the same port and data as the last time. */
  async start() {
    const args = ["--listen", this.address, "--no-announce", ...this.#flags];
    this.#program = new Program("parlor-server", args, this.#home);
    this.address = (await this.#program.until(/^listening on /)).split(" ")[2];
    return this;
  }

  async kill() {
    await this.#program?.kill();
  }

  /** As its host would, so that it says goodbye. */
  async stop() {
    await this.#program?.kill("SIGTERM");
  }

  /** Resolves with what it has printed. @param {string[]} order */
  async admin(...order) {
    const program = new Program("parlor-server", ["admin", ...order], this.#home);
    let printed = "";
    for await (const line of program.lines) printed += `${line}\n`;
    const [code] = await program.exited;
    if (code !== 0) throw new Error(`admin ${order.join(" ")} failed`);
    return printed;
  }

  /** The terminal client. @param {string} name @param {string} command @param {string[]} args */
  terminal(name, command, ...args) {
    const home = join(this.#home, Buffer.from(name).toString("hex"));
    const program = new Program("parlor", [command, this.address, ...args, "--name", name], home);
    this.#clients.push(program);
    return program;
  }

  /** @param {string} name */
  async bot(name) {
    const program = this.terminal(name, "pipe");
    await program.until(/"welcome"/);
    return new Bot(program);
  }

  async close() {
    await Promise.all(this.#clients.map((client) => client.kill()));
    await this.kill();
    rmSync(this.#home, { recursive: true });
  }
}

/** Stands between a browser and a server, and can lose what either of them sends. */
export class Relay {
  /** @type {"commands" | "events" | null} */
  losing = null;
  url = "";
  /** @type {Set<import("node:net").Socket>} */
  #sockets = new Set();
  #listener = createServer();

  /** @param {Server} server */
  async start(server) {
    this.#listener.on("connection", (browser) => {
      const upstream = connect(Number(new URL(server.url).port), "127.0.0.1");
      this.#forward(browser, upstream, "commands");
      this.#forward(upstream, browser, "events");
    });
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (this.#listener.address()).port}`;
    return this;
  }

  /** @param {import("node:net").Socket} from @param {import("node:net").Socket} to @param {string} traffic */
  #forward(from, to, traffic) {
    this.#sockets.add(from);
    from.on("data", (bytes) => this.losing === traffic || to.write(bytes));
    from.on("error", () => to.destroy());
    from.on("close", () => to.end());
  }

  /** Breaks every connection, and lets new ones work. */
  cut() {
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
    this.losing = null;
  }

  close() {
    this.cut();
    this.#listener.close();
  }
}
