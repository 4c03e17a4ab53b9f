// The real programs, on loopback and in temporary folders.

import { execFileSync, spawn } from "node:child_process";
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
  /** @param {string} name @param {string[]} args @param {string} home @param {NodeJS.ProcessEnv} [more] */
  constructor(name, args, home, more) {
    const env = { ...process.env, ...more, PARLOR_HOME: home, PARLOR_NO_TABLES: "1", RUST_LOG: "warn" };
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

  /** Types these last lines, and resolves with all that it prints from here to its end. @param {string[]} lines */
  async finish(...lines) {
    lines.forEach((line) => this.type(line));
    this.child.stdin.end();
    let printed = "";
    for await (const line of this.lines) printed += `${line}\n`;
    const [code] = await this.exited;
    if (code !== 0) throw new Error(`${this.child.spawnargs.join(" ")} failed after ${printed}`);
    return printed;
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

  /** Starts it, on the same port and data as the last time. @param {NodeJS.ProcessEnv} [env] */
  async start(env) {
    const args = ["--listen", this.address, "--no-announce", ...this.#flags];
    this.#program = new Program("parlor-server", args, this.#home, env);
    this.address = (await this.#program.until(/^listening on /)).split(" ")[2];
    return this;
  }

  async kill() {
    await this.#program?.kill();
  }

  /**
   * Kills it, and starts it again at another time.
   * @param {string} wallClock From now, as libfaketime reads it, such as `+90d`.
   * @param {number} hoursUp How much longer it is to have been running before it was killed.
   */
  async restartLater(wallClock, hoursUp) {
    await this.kill();
    const later = `UPDATE uptime SET ms = ms + ${hoursUp * 3_600_000}`;
    execFileSync("sqlite3", [join(this.#home, "server", "parlor.db"), later]);
    const library = "/usr/$LIB/faketime/libfaketimeMT.so.1";
    await this.start({ LD_PRELOAD: library, FAKETIME: wallClock, FAKETIME_DONT_FAKE_MONOTONIC: "1" });
  }

  /** As its host would, so that it says goodbye. */
  async stop() {
    await this.#program?.kill("SIGTERM");
  }

  /** Resolves with what it has printed. @param {string[]} order */
  async admin(...order) {
    return new Program("parlor-server", ["admin", ...order], this.#home).finish();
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
