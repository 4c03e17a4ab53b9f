// Every screen passes axe, and fits its window.

import assert from "node:assert/strict";
import axe from "axe-core";
import { LAPTOP, PHONE, PHONE_ON_ITS_SIDE } from "./browser.js";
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
    for (const [screen, show] of Object.entries(await evening(server, page))) {
      await show(page);
      await check(page, screen);
      for (const table of await page.locator(".table").all()) {
        const board = await table.boundingBox();
        assert.ok(board && board.y + board.height <= device.viewport.height, `the board of ${screen} is cut off`);
      }
    }
  });
}
