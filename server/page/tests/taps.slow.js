// On a phone, no tap does what nobody meant.

import assert from "node:assert/strict";
import { PHONE, aim, button, choose, matchId, place, shows, submit, walk } from "./browser.js";
import { evening } from "./evening.js";
import { scene } from "./scene.js";

/** @import { Page } from "playwright-core" @typedef {{ x: number, y: number }} Point */

/** A finger on a page. Each touch says when it was made, so a slow machine cannot stretch the time between two. @param {Page} page */
async function fingerOn(page) {
  await page.addInitScript(spy);
  await page.reload();
  const device = await page.context().newCDPSession(page);
  /** @param {Point} point @param {number} at By `Date.now()`. @param {number} [slide] Pixels downwards. */
  return async ({ x, y }, at, slide = 0) => {
    /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {Point[]} touchPoints @param {number} later */
    const send = (type, touchPoints, later) =>
      device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (at + later) / 1000 });
    const clicks = await page.evaluate(() => Reflect.get(window, "seen").taps);
    await Promise.all([
      send("touchStart", [{ x, y }], 0),
      slide && send("touchMove", [{ x, y: y + slide }], 20),
      send("touchEnd", [], 40),
    ]);
    if (!slide) await page.waitForFunction((before) => Reflect.get(window, "seen").taps > before, clicks);
  };
}

/** Runs in the page. It counts the taps and the commands that await a reply, and lists each click that reaches a control. */
function spy() {
  const seen = { unanswered: 0, taps: 0, clicks: /** @type {string[]} */ ([]) };
  Reflect.set(window, "seen", seen);
  const { send } = WebSocket.prototype;
  const known = new WeakSet();
  WebSocket.prototype.send = function (/** @type {string} */ text) {
    if (!known.has(this)) {
      seen.unanswered = 0;
      this.addEventListener(
        "message",
        ({ data }) => this.readyState === this.OPEN && JSON.parse(data).reply && seen.unanswered--,
      );
    }
    known.add(this);
    seen.unanswered++;
    send.call(this, text);
  };
  /** @param {Event} click */
  const note = ({ target, isTrusted }) => {
    const control = isTrusted && target instanceof Element && target.closest("a, button, [type=radio], .board");
    if (control) seen.clicks.push(control.getAttribute("aria-label") ?? control.textContent ?? "");
  };
  addEventListener("click", () => seen.taps++, { capture: true });
  document.addEventListener("click", note, { capture: true });
}

/** Waits until the page has its answers, and gives the clicks since the last call. @param {Page} page @returns {Promise<string[]>} */
async function effects(page) {
  await page.waitForFunction(() => Reflect.get(window, "seen").unanswered === 0);
  return page.evaluate("seen.clicks.splice(0)");
}

scene("a double tap on any control of any screen does what one tap does", async ({ server, visit }) => {
  const page = await visit("/", { ...PHONE, name: "ada" });
  const touch = await fingerOn(page);
  const controls = page.locator(
    ":is(dialog, #app:not(:has(dialog))) :is(a, button, [type=radio], [data-place].usable):not([data-repeats], [data-repeats] *):visible",
  );
  /** Controls of one kind share a name: all the places of a board, all the moves of a list, all links to matches. */
  const names = () =>
    controls.evaluateAll((all) =>
      all.map((control) => {
        const kind = control.closest(".board, .moves, .explorer, .tabs, .name, .thumb, .live-board, .pairing a");
        const group = control.getAttribute("name") ?? kind?.classList[0] ?? (kind && "pairing");
        return group ?? control.getAttribute("aria-label")?.split(" ")[0] ?? control.textContent ?? "";
      }),
    );
  const appearance = async () => `${page.url()} ${await names()}`;
  /** @type {Set<string>} */
  const tapped = new Set();
  for (const [screen, show] of Object.entries(await evening(server, page))) {
    await show(page);
    const fresh = await appearance();
    for (const name of new Set(await names())) {
      const index = (await names()).indexOf(name);
      if (index < 0 || tapped.has(`${name} ${name === "board" ? screen : ""}`)) continue;
      await effects(page);
      const point = await aim(controls.nth(index));
      if (point.isCovered) continue;
      const at = Date.now();
      await touch(point, at);
      if ((await effects(page)).length === 1) tapped.add(`${name} ${name === "board" ? screen : ""}`);
      await touch(point, at + 200);
      assert.deepEqual(await effects(page), [], `the second tap on ${name}, in ${screen}`);
      if ((await appearance()) !== fresh) await show(page);
    }
  }
  const missed = ["Take the seat", "Enter", "Undo", "Skip", "Get the link", "Accept"].filter(
    (name) => !tapped.has(`${name} `),
  );
  assert.deepEqual(missed, []);
});

scene("Attack can be tapped quickly, and the tap after the last blow walks nowhere", async ({ server, visit }) => {
  const page = await visit("/", { ...PHONE, name: "ada" });
  const touch = await fingerOn(page);
  await button(page, "Set out").click();
  await page.getByRole("radio", { name: "Merchant" }).check();
  await submit(page, "Set out");
  const match = await matchId(page);
  await walk(page, 1, 4);
  const point = await aim(button(page, "Attack"));
  await effects(page);
  let at = Date.now();
  while (await button(page, "Attack").isVisible()) {
    await touch(point, (at += 100));
    assert.equal((await effects(page)).length, 1);
  }
  // On a fast machine the touches have run ahead of the clock by which the page dates its changes.
  at = Math.min(at, Date.now());
  for (let more = 0; more < 4; more++) await touch(point, (at += 200));
  assert.deepEqual(await effects(page), []);
  const { actions } = await (await server.bot("bob")).send({ cmd: "watch", match });
  assert.equal(actions.at(-1), "attack");
});

scene("a tap that slides a little chooses its piece, and plays nothing", async ({ visit }) => {
  const page = await visit("/", { ...PHONE, name: "ada" });
  await button(page.getByRole("region", { name: "Onitama" }), "Computer").click();
  await choose(page, "Classic", "This device", "15");
  await submit(page, "Play");
  await matchId(page);
  const touch = await fingerOn(page);
  for (const [square, slide] of Object.entries({ a15: 8, c15: 10, e15: 12, g15: 14 })) {
    await touch(await aim(place(page, square)), Date.now(), slide);
    await aim(place(page, square));
    assert.equal(await place(page, square).getAttribute("aria-pressed"), "true", `after ${slide} pixels`);
  }
  await shows(page, "g15, blue monk");
});
