// What each test starts from: a server of its own, and visitors whose pages must raise no error.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { LAPTOP, launch, logIn } from "./browser.js";
import { Server } from "./programs.js";

/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core" */

/** How long a test waits for one thing to happen. It only matters on a failure, so it suits a slow machine. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

/** @type {Browser} */
let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A test that hangs fails after this long. */
export const PATIENCE = { timeout: 600_000 };

/**
 * @typedef {BrowserContextOptions & { name?: string, origin?: string }} Visitor
 * @typedef {{ t: import("node:test").TestContext, server: Server, visit: (path: string, visitor?: Visitor) => Promise<Page> }} Scene
 * @param {string} title @param {(scene: Scene) => Promise<void>} run @param {string[]} [flags] The server's.
 */
export function scene(title, run, flags) {
  test(title, { timeout: 1_200_000 }, async (t) => {
    const server = await new Server(flags).start();
    /** @type {BrowserContext[]} */
    const contexts = [];
    /** @type {string[]} */
    const errors = [];
    t.after(async () => {
      await Promise.all(contexts.map((context) => context.close()));
      await server.close();
    });

    /** @type {Scene["visit"]} */
    const visit = async (path, { name, origin = server.url, ...device } = {}) => {
      const context = await browser.newContext({ ...LAPTOP, reducedMotion: "reduce", ...device });
      contexts.push(context);
      context.setDefaultTimeout(PATIENCE_MS);
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
      page.on("console", (message) => {
        const isOurs = message.type() === "error" && /Content.Security.Policy|attribute/.test(message.text());
        if (isOurs) errors.push(message.text());
      });
      page.on("request", (request) => request.url().startsWith(origin) || errors.push(`fetched ${request.url()}`));
      await page.goto(origin + path);
      if (name) await logIn(page, name);
      return page;
    };
    try {
      await run({ t, server, visit });
    } finally {
      assert.deepEqual([...new Set(errors)], []);
    }
  });
}

/** Six Men's Morris to its end, which player 1 wins. */
export const MORRIS_GAME = [
  ...["put a", "put n", "put b", "put o", "put c", "remove n", "put n", "put j", "put k", "put p", "remove n"],
  ...["put n", "put g", "put l", "move j i", "move k h", "move i j", "remove h", "move l k", "move j i"],
  ...["move k l", "move i j", "remove l"],
];
