// A link that opens cleanly: certificates from an authority, and a web proxy.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, launch, logIn, play, status } from "./browser.js";
import { PROXY_HOST, caddy, folder, freePort, homeThatTrusts, modernAuthority, parlor, pebble } from "./outside.js";
import { MORRIS_GAME, PATIENCE } from "./scene.js";

/** @import { TestContext } from "node:test" */

/** A server that starts again on the same port and data. @param {TestContext} t @param {number} port @param {string[]} flags */
function server(t, port, ...flags) {
  const home = folder();
  return () => parlor(t, home, "parlor-server", "--listen", `127.0.0.1:${port}`, ...flags);
}

/** @param {string} origin @param {string} host */
const acme = (origin, host) => ["--acme", "--acme-directory", `${origin}/dir`, "--public-url", `https://${host}`];

/** @param {TestContext} t @param {string} [home] */
async function browser(t, home) {
  const launched = await launch(home);
  t.after(() => launched.close());
  return launched;
}

test(
  "Pebble issues and renews a certificate that a browser accepts, and terminals keep theirs",
  PATIENCE,
  async (t) => {
    const port = await freePort();
    const { origin, root } = await pebble(t, port, 30);
    const chromium = await browser(t, homeThatTrusts(root));
    const running = server(t, port, ...acme(origin, `localhost:${port}`))();
    const link = (await running.until(/^invitation: /)).split(" ")[1];

    const visit = async () => {
      await running.until(/got a certificate for localhost/);
      const page = await chromium.newPage();
      const response = await page.goto(link);
      await button(page, "Choose a name").waitFor();
      return (await response?.securityDetails()) ?? {};
    };
    const [first, second] = [await visit(), await visit()];
    assert.match(second.issuer ?? "", /Pebble/);
    assert.ok(Number(first.validFrom) < Number(second.validFrom));
    await parlor(t, folder(), "parlor", "pipe", link, "--name", "bob").until(/"welcome"/);
  },
);

test("an address gets a short-lived certificate, and the authority's wishes outlast a restart", PATIENCE, async (t) => {
  const port = await freePort();
  const authority = await modernAuthority(t, (await pebble(t, port, 160 * 3600)).origin);
  const start = server(t, port, ...acme(authority.origin, "127.0.0.1"));
  /** @param {RegExp} pattern */
  const runUntil = async (pattern) => {
    const running = start();
    await running.until(pattern);
    await running.stop();
  };
  await runUntil(/got a certificate for 127.0.0.1, which lasts 1[56]\d hours/);
  // The authority wants it replaced early.
  await runUntil(/got a certificate/);
  authority.isFull = true;
  await runUntil(/no new certificate for 127.0.0.1: .* asked too often \(too many certificates\); .* in 5 hours/);
  await runUntil(/no new certificate for 127.0.0.1: .* left alone for 5 hours/);
  const asked = authority.orders.map(({ profile, replaces }) => `${profile} ${replaces ? "renewal" : "first"}`);
  assert.deepEqual(asked, ["shortlived first", "shortlived renewal", "shortlived renewal"]);
});

test("a host is told why there is no certificate, and the LAN is served meanwhile", PATIENCE, async (t) => {
  const [port, closed] = [await freePort(), await freePort()];
  const { origin } = await pebble(t, closed, 3600);
  for (const [authority, cause] of /** @type {const} */ ([
    [origin, RegExp(`^Sorry, .* its port 443 .* to this machine's port ${port}; trying again in 5 minutes`)],
    [`https://127.0.0.1:${closed}`, /^Sorry, .* the authority cannot be reached \(Connection refused/],
  ])) {
    const flags = ["--listen", `127.0.0.1:${port}`, "--name", "ada", ...acme(authority, "127.0.0.1")];
    const host = parlor(t, folder(), "parlor", "host", ...flags);
    await host.until(/A browser will warn/);
    await host.until(cause);
    assert.equal((await fetch(`http://127.0.0.1:${port}/`)).status, 200);
    await host.stop();
  }
});

test("a terminal and a browser play through Caddy, across a restart of the server", PATIENCE, async (t) => {
  const [port, origin] = [await freePort(), `https://${PROXY_HOST}:${await freePort(PROXY_HOST)}`];
  await caddy(t, origin, `127.0.0.1:${port}`);
  const start = server(t, port, "--trusted-proxy", "127.0.0.1", "--public-url", origin, "--password", "sesame");
  const running = start();
  const link = (await running.until(/^invitation: /)).split(" ")[1];
  const forged = link.replace(/k=\w+/, `k=${"0".repeat(32)}`);
  await parlor(t, folder(), "parlor", "pipe", forged, "--name", "bob").until(/key does not fit/);

  const bob = parlor(t, folder(), "parlor", "pipe", link, "--name", "bob", "--reconnect");
  const send = async (/** @type {object} */ command) => {
    bob.type(JSON.stringify(command));
    return JSON.parse(await bob.until(/"reply":true/));
  };
  const { match } = await send({ cmd: "create", game: "morris" });
  const ada = await (await browser(t)).newPage({ ignoreHTTPSErrors: true, reducedMotion: "reduce" });
  await ada.goto(link.replace("/#", `/m/${match}#`));
  await logIn(ada, "ada");
  await button(ada, "Take the seat").click();
  await status(ada, "bob is to move");

  let isBobs = false;
  for (const move of MORRIS_GAME) {
    if (!move.startsWith("remove")) isBobs = !isBobs;
    if (move === "put g") {
      await running.stop();
      await parlor(t, folder(), "parlor", "pipe", link, "--name", "cy").until(/answers 502 Bad Gateway/);
      start();
      await bob.until(/"reconnected"/);
    }
    if (isBobs) {
      assert.equal((await send({ cmd: "move", match, move })).event, "state");
      await status(ada, `Last move: ${move}.`);
    } else {
      await play(ada, move);
    }
  }
  await status(ada, "bob wins");
  const [cookie] = await ada.context().cookies();
  assert.ok(cookie.name.startsWith("__Host-") && cookie.secure && cookie.httpOnly);
});

test("a terminal needs only the address of a proxy, with or without TLS on either side", PATIENCE, async (t) => {
  const port = await freePort();
  const places = [];
  for (const scheme of ["http", "https"]) {
    places.push(`${PROXY_HOST}:${await freePort(PROXY_HOST)}`);
    await caddy(t, `${scheme}://${places.at(-1)}`, `127.0.0.1:${port}`);
  }
  for (const flags of [[], ["--no-tls"]]) {
    const running = server(t, port, ...flags)();
    await running.until(/^listening on/);
    // The name is this terminal's by every way in.
    const home = folder();
    for (const place of [`127.0.0.1:${port}`, ...places]) {
      await parlor(t, home, "parlor", "pipe", place, "--name", "bob", ...flags).until(/"welcome"/);
      const other = flags.length > 0 ? [] : ["--no-tls"];
      await parlor(t, home, "parlor", "pipe", place, "--name", "bob", ...other).until(/so connect with.* --no-tls/);
    }
    await running.stop();
  }
});
