// What a server meets beyond its LAN, on loopback: a real Pebble, a real Caddy, and a stand-in for a push service.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from "node:crypto";
import { on, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer as createHttps, request } from "node:https";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { PROGRAMS } from "./programs.js";

/**
 * @import { TestContext } from "node:test"
 * @import { IncomingMessage, ServerResponse } from "node:http"
 */

const FOLDER = mkdtempSync(join(tmpdir(), "parlor-outside-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));
export const folder = () => mkdtempSync(join(FOLDER, "home-"));

/** The certificate of every service here. It is the only root that the programs trust. */
const [CERTIFICATE, KEY] = ["service.pem", "service.key"].map((name) => join(FOLDER, name));
const MAKE =
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=service " +
  "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
execFileSync("openssl", [...MAKE.split(" "), "-out", CERTIFICATE, "-keyout", KEY], { stdio: "ignore" });
process.env.SSL_CERT_FILE = CERTIFICATE;
delete process.env.SSL_CERT_DIR;
const ca = readFileSync(CERTIFICATE);

/** @param {import("node:net").Server} server @param {string} host */
async function listen(server, host = "127.0.0.1") {
  await once(server.listen(0, host), "listening");
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

/** @type {Set<number>} */
const given = new Set();

/** For a program that cannot say which port it has chosen. None is given twice. @param {string} [host] @returns {Promise<number>} */
export async function freePort(host) {
  const server = createServer();
  const port = await listen(server, host);
  await once(server.close(), "close");
  if (given.has(port)) return freePort(host);
  given.add(port);
  return port;
}

/**
 * Runs a program until the test ends. Its output and its log are read as one.
 * @param {TestContext} t @param {string} program @param {string[]} args @param {Record<string, string>} env
 */
function run(t, program, args, env) {
  const child = spawn(program, args, { env: { PATH: process.env.PATH, SSL_CERT_FILE: CERTIFICATE, ...env } });
  const [output, closed] = [new PassThrough(), once(child, "close")];
  for (const stream of [child.stdout, child.stderr]) stream.pipe(output, { end: false });
  child.on("close", () => output.end());
  const lines = createInterface(output)[Symbol.asyncIterator]();
  const stop = () => child.kill("SIGKILL") && closed;
  t.after(stop);
  /** The next line that matches. @param {RegExp} pattern @returns {Promise<string>} */
  async function until(pattern) {
    for (let seen = ""; ;) {
      const { done, value } = await lines.next();
      if (done) throw new Error(`${program} ended before it printed ${pattern}:\n${seen}`);
      if (pattern.test(value)) return value;
      seen += `${value}\n`;
    }
  }
  return { until, stop, type: (/** @type {string} */ line) => child.stdin.write(`${line}\n`) };
}

/** One of Parlor's programs. @param {TestContext} t @param {string} home @param {string} name @param {string[]} args */
export function parlor(t, home, name, ...args) {
  const env = { PARLOR_HOME: home, PARLOR_NO_TABLES: "1", PARLOR_NO_ANNOUNCE: "1", PARLOR_NO_DISCOVERY: "1" };
  return run(t, join(PROGRAMS, name), args, env);
}

/** @param {TestContext} t @param {(request: IncomingMessage, response: ServerResponse) => unknown} answer */
async function serve(t, answer) {
  const server = createHttps({ cert: ca, key: readFileSync(KEY) }, answer);
  t.after(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${await listen(server)}`;
}

/** @param {string} url @param {import("node:https").RequestOptions} [options] @param {Buffer} [body] @returns {Promise<IncomingMessage>} */
async function ask(url, options, body) {
  return (await once(request(url, { ca, agent: false, ...options }).end(body), "response"))[0];
}

/** It checks a host by connecting to `tlsPort`, in place of 443. @param {TestContext} t @param {number} tlsPort @param {number} seconds A certificate's life. */
export async function pebble(t, tlsPort, seconds) {
  const [listenAddress, managementListenAddress] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
  const settings = { listenAddress, managementListenAddress, certificate: CERTIFICATE, privateKey: KEY, tlsPort };
  const file = join(folder(), "pebble.json");
  writeFileSync(file, JSON.stringify({ pebble: { ...settings, httpPort: 0, certificateValidityPeriod: seconds } }));
  const env = { PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0", PEBBLE_AUTHZREUSE: "0" };
  // The system's resolver can put ::1 first for localhost, and Pebble tries one address only.
  await run(t, "pebble", ["-config", file], { ...env, GODEBUG: "netdns=go" }).until(/ACME directory available/);
  // It says so just before it listens.
  /** @type {typeof ask} */
  const patiently = (url) => ask(url).catch((error) => (t.signal.aborted ? Promise.reject(error) : patiently(url)));
  await text(await patiently(`https://${listenAddress}/dir`));
  const root = await text(await patiently(`https://${managementListenAddress}/roots/0`));
  return { origin: `https://${listenAddress}`, root };
}

/**
 * Gives a Pebble what Debian's is too old for: profiles, advice on renewals, and a limit on orders.
 * @param {TestContext} t @param {string} pebble Its origin.
 */
export async function modernAuthority(t, pebble) {
  /** @type {{ profile?: string, replaces?: string }[]} */
  const orders = [];
  const authority = { origin: "", orders, isFull: false };
  authority.origin = await serve(t, async (request, response) => {
    const { url = "", method, headers } = request;
    const body = await buffer(request);
    if (url.startsWith("/advice/")) {
      const suggestedWindow = { start: "2020-01-01T00:00:00Z", end: "2020-01-02T00:00:00Z" };
      return response.setHeader("retry-after", 3600).end(JSON.stringify({ suggestedWindow }));
    }
    const isOrder = url === "/order-plz";
    if (isOrder) orders.push(JSON.parse(String(Buffer.from(JSON.parse(String(body)).payload, "base64url"))));
    if (isOrder && authority.isFull) {
      const problem = { type: "urn:ietf:params:acme:error:rateLimited", detail: "too many certificates" };
      return response.writeHead(429, { "retry-after": String(5 * 3600 + 1800) }).end(JSON.stringify(problem));
    }
    const answer = await ask(pebble + url, { method, headers }, body);
    let content = await text(answer);
    const news = { renewalInfo: `${authority.origin}/advice`, meta: { profiles: { shortlived: "" } } };
    if (url === "/dir") content = JSON.stringify({ ...JSON.parse(content), ...news });
    if (isOrder) content = JSON.stringify({ ...JSON.parse(content), replaces: orders.at(-1)?.replaces });
    delete answer.headers["content-length"];
    response.writeHead(answer.statusCode ?? 500, answer.headers).end(content);
  });
  return authority;
}

/** A home folder whose Chromium trusts this root. @param {string} root In PEM. */
export function homeThatTrusts(root) {
  const home = folder();
  const script =
    "mkdir -p .pki/nssdb && certutil -N -d sql:.pki/nssdb --empty-password && certutil -A -a -d sql:.pki/nssdb -t C,, -n root";
  execFileSync("sh", ["-c", script], { cwd: home, input: root });
  return home;
}

/** The server listens on 127.0.0.1 alone, so Caddy's port is the only one that is open at this address. */
export const PROXY_HOST = "127.0.0.2";

/** With the settings of the docs, in which only the places are changed. @param {TestContext} t @param {string} origin @param {string} server */
export async function caddy(t, origin, server) {
  const docs = readFileSync(new URL("../../../docs/internet.md", import.meta.url), "utf8");
  const site = docs.split("```caddyfile")[1].split("```")[0];
  const local = ["admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"];
  const own = site.replace("parlor.example.org", origin).replace("127.0.0.1:7847", server);
  const [home, file] = [folder(), join(folder(), "Caddyfile")];
  writeFileSync(file, ["{", ...local, `default_bind ${PROXY_HOST}`, "}", own].join("\n"));
  const program = run(t, "caddy", ["run", "--adapter", "caddyfile", "--config", file], { HOME: home });
  const awaited = [/serving initial configuration/];
  if (origin.startsWith("https:")) awaited.push(/certificate obtained successfully/);
  for (let left = awaited.length; left > 0; left--)
    await program.until(RegExp(awaited.map((it) => it.source).join("|")));
}

/** A push service with one subscriber. It follows RFC 8291 and RFC 8292, with none of the server's code. @param {TestContext} t */
export async function pushService(t) {
  const [keys, auth, arrivals] = [createECDH("prime256v1"), randomBytes(16), new PassThrough({ objectMode: true })];
  const p256dh = keys.generateKeys();
  const pushes = on(arrivals, "data");
  const origin = await serve(t, async (request, response) => {
    const body = await buffer(request);
    response.writeHead(service.status).end();
    arrivals.write({ headers: request.headers, body });
  });

  /** @param {Buffer} body */
  function decrypt(body) {
    const [salt, sender, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const info = Buffer.concat([Buffer.from("WebPush: info\0"), p256dh, sender]);
    const secret = Buffer.from(hkdfSync("sha256", keys.computeSecret(sender), auth, info, 32));
    const derive = (/** @type {string} */ what, /** @type {number} */ length) =>
      Buffer.from(hkdfSync("sha256", secret, salt, `Content-Encoding: ${what}\0`, length));
    const cipher = createDecipheriv("aes-128-gcm", derive("aes128gcm", 16), derive("nonce", 12));
    cipher.setAuthTag(record.subarray(-16));
    const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
    return JSON.parse(String(padded.subarray(0, padded.lastIndexOf(2))));
  }

  /** The key that has signed it, and whom it names as the sender. @param {string} authorization */
  function check(authorization) {
    const [, signed, signature, key] = authorization.match(/^vapid t=(.+)\.(.+), k=(.+)$/) ?? [];
    const point = Buffer.from(key, "base64url");
    const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
    const signer = createPublicKey({ key: { kty: "EC", crv: "P-256", x, y }, format: "jwk" });
    const given = Buffer.from(signature, "base64url");
    assert.ok(verify("sha256", Buffer.from(signed), { key: signer, dsaEncoding: "ieee-p1363" }, given));
    const { aud, exp, sub } = JSON.parse(String(Buffer.from(signed.split(".")[1], "base64url")));
    const hoursLeft = (exp - Date.now() / 1000) / 3600;
    assert.ok(aud === origin && hoursLeft > 0 && hoursLeft < 24);
    return { key, sub };
  }

  const service = {
    status: 201,
    subscription: { endpoint: `${origin}/ada`, p256dh: p256dh.toString("base64url"), auth: auth.toString("base64url") },
    /** The next push. */
    async next() {
      const [{ headers, body }] = (await pushes.next()).value;
      assert.equal(headers["content-encoding"], "aes128gcm");
      assert.match(`${headers.ttl} ${headers.topic}`, /^\d+ [\w-]{1,32}$/);
      return { message: decrypt(body), ...check(headers.authorization) };
    },
  };
  return service;
}
