// Every screen passes axe, and fits its window.

import assert from "node:assert/strict";
import axe from "axe-core";
import { LAPTOP, PHONE, PHONE_ON_ITS_SIDE } from "./browser.js";
import { evening } from "./evening.js";
import { scene } from "./scene.js";

/** @import { Page } from "playwright-core" */

/** What is wrong with the screen. @param {Page} page */
async function faults(page) {
  await page.evaluate(axe.source);
  const run = 'axe.run({ resultTypes: ["violations"] }).then((results) => results.violations)';
  const violations = /** @type {axe.Result[]} */ (await page.evaluate(run));
  const misfits = await page.evaluate(() => {
    const { scrollWidth, clientWidth, clientHeight } = document.documentElement;
    const parts = clientWidth < clientHeight ? ".table, .status, .menu, .tools.main, div.steps" : ".table";
    const cutOff = [...document.querySelectorAll(parts)]
      .filter(
        (part) =>
          part.getBoundingClientRect().bottom > clientHeight + 0.5 || part.scrollHeight > part.clientHeight + 16,
      )
      .map((part) => `its ${part.className} is cut off`);
    return [scrollWidth > clientWidth && "it scrolls sideways", ...cutOff];
  });
  return [...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...misfits.filter(Boolean)];
}

const SETTINGS = /** @type {const} */ ([
  ["a laptop, light", { ...LAPTOP, colorScheme: "light" }],
  ["a phone, dark", { ...PHONE, colorScheme: "dark" }],
  ["a phone on its side, light", { ...PHONE_ON_ITS_SIDE, colorScheme: "light" }],
]);

for (const [title, device] of SETTINGS) {
  scene(`every screen is accessible on ${title}`, async ({ server, visit }) => {
    const page = await visit("/", { ...device, name: "ada" });
    const found = [];
    for (const [screen, show] of Object.entries(await evening(server, page))) {
      await show(page);
      found.push(...(await faults(page)).map((fault) => `${screen}: ${fault}`));
    }
    assert.deepEqual(found, []);
  });
}
