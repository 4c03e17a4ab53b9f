// Every screen passes axe, and fits its window.

import assert from "node:assert/strict";
import axe from "axe-core";
import { LAPTOP, PHONE, PHONE_ON_ITS_SIDE, button } from "./browser.js";
import { evening } from "./evening.js";
import { scene } from "./scene.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page @param {string} screen */
async function check(page, screen) {
  await page.evaluate(axe.source);
  const { violations } = /** @type {axe.AxeResults} */ (await page.evaluate("axe.run()"));
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, [], screen);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize()?.width, `${screen} scrolls sideways`);
}

const SETTINGS = /** @type {const} */ ([
  ["a laptop, light", { ...LAPTOP, colorScheme: "light" }],
  ["a phone, dark", { ...PHONE, colorScheme: "dark" }],
  ["a phone on its side, light", { ...PHONE_ON_ITS_SIDE, colorScheme: "light" }],
]);

for (const [title, device] of SETTINGS) {
  scene(`every screen is accessible on ${title}`, async ({ server, visit }) => {
    const page = await visit("/", { ...device, name: "ada" });
    const { paths } = await evening(server, page);
    for (const [screen, path] of Object.entries(paths)) {
      await page.goto(server.url + path);
      await page.locator("main :is(.board, .panel > *)").first().waitFor();
      await check(page, screen);
      if (!path.startsWith("/m/")) continue;
      const board = await page.locator(".table").boundingBox();
      assert.ok(board && board.y + board.height <= device.viewport.height, `the board of ${screen} is cut off`);
    }
    await page.goto(server.url);
    await button(page.getByRole("region", { name: "Onitama" }), "A friend").click();
    await check(page, "the form for a new game");
  });
}
