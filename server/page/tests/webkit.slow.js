// A game in WebKit, Safari's engine. It needs Debian's webkit2gtk-driver and xvfb.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Server } from "./programs.js";

const PATIENCE_MS = 90_000;

/** The driver can neither choose a port nor say which it has. */
async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (listener.address());
  await once(listener.close(), "close");
  return port;
}

/** Starts WebKit, and gives a function that sends it a WebDriver command. @param {import("node:test").TestContext} t */
async function startWebKit(t) {
  const port = await freePort();
  const home = mkdtempSync(join(tmpdir(), "parlor-webkit-"));
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    env: { ...process.env, HOME: home, TMPDIR: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    detached: true,
    stdio: "ignore",
  });
  await once(driver, "spawn");
  t.after(async () => {
    process.kill(-Number(driver.pid));
    await once(driver, "exit");
    rmSync(home, { recursive: true, maxRetries: 5 });
  });

  const url = `http://127.0.0.1:${port}`;
  /** @param {string} path @param {object} body */
  const post = async (path, body) => {
    const response = await fetch(url + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path} ${JSON.stringify(body)}: ${value?.error} ${value?.message}`);
    return value;
  };
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await fetch(`${url}/status`).catch(() => null))) {
    assert.ok(Date.now() < deadline && driver.exitCode === null, "WebKitWebDriver did not start");
    await pause(100);
  }
  const { sessionId } = await post("/session", {
    capabilities: { alwaysMatch: { timeouts: { implicit: PATIENCE_MS } } },
  });
  return (/** @type {string} */ path, body = {}) => post(`/session/${sessionId}${path}`, body);
}

test("Onitama is played to its end in WebKit, across a reload", { timeout: 600_000 }, async (t) => {
  const server = await new Server().start();
  t.after(() => server.close());
  const webkit = await startWebKit(t);
  /** Waits for an element. @param {string} path Its XPath. */
  const find = async (path) =>
    `/element/${Object.values(await webkit("/element", { using: "xpath", value: path }))[0]}`;
  const status = (/** @type {string} */ text) => find(`//*[@role="status"][contains(., "${text}")]`);
  /** @param {string} path */
  const click = async (path) => webkit(`${await find(path)}/click`);

  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "onitama", clock: "15+10" });
  await webkit("/url", { url: `${server.url}/m/${match}` });
  await click('//button[.="Take the seat"]');
  await webkit(`${await find("//dialog//input")}/value`, { text: "ada" });
  await click('//button[.="Continue"]');
  for (const [move, ...places] of [
    ["crab c5 c4", "card:mantis", "d1", "e2"],
    ["horse c4 c3", "card:crab", "e2", "e3"],
    ["mantis c3 b2", "a1", "b2"],
  ]) {
    await status("bob is to move");
    await bob.play(match, move);
    await webkit("/refresh");
    await status("Your turn");
    for (const id of places) await click(`//*[@data-place="${id}"]`);
  }
  await status("You win by capturing the master!");
});
