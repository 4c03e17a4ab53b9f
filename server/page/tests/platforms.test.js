// What differs between browsers and networks: HTTPS, a sleeping display, and a page that cannot start.

import assert from "node:assert/strict";
import { LAN_NAME, PHONE, button, choose, play, status, submit } from "./browser.js";
import { MORRIS_GAME, scene } from "./scene.js";

/** Runs in the page. It counts the wake locks that are held, and lets a test hide the page. */
function countWakeLocks() {
  const display = { locks: 0, isHidden: false };
  Reflect.set(window, "display", display);
  Object.defineProperty(document, "hidden", { get: () => display.isHidden });
  const request = async () => ({ held: ++display.locks, release: () => display.locks-- });
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
}

scene("a game is played over HTTPS, with the display kept on while it lasts", async ({ server, visit }) => {
  const origin = `https://${server.address}`;
  const page = await visit("/", { name: "ada", origin, ignoreHTTPSErrors: true });
  await page.addInitScript(countWakeLocks);
  const [socket] = await Promise.all([page.waitForEvent("websocket"), page.reload()]);
  assert.equal(socket.url(), `wss://${server.address}/api`);
  const locks = (/** @type {number} */ count) =>
    page.waitForFunction((count) => Reflect.get(window, "display").locks === count, count);
  await button(page.getByRole("region", { name: "Morris" }), "Computer").click();
  await choose(page, "This device");
  await submit(page, "Play");
  await locks(1);
  for (const isHidden of [true, false]) {
    await page.evaluate(`display.isHidden = ${isHidden}; document.dispatchEvent(new Event("visibilitychange"))`);
    await locks(isHidden ? 0 : 1);
  }
  for (const move of MORRIS_GAME) await play(page, move);
  await status(page, "Player 1 wins");
  await locks(0);
  assert.equal(await page.getByText("not encrypted").count(), 0);
});

scene("on plain HTTP, which has no wake lock, the projector plays an empty video", async ({ server, visit }) => {
  const page = await visit("/tv", { ...PHONE, origin: server.url.replace("127.0.0.1", LAN_NAME) });
  await page.waitForFunction(() => (document.querySelector("video")?.currentTime ?? 0) > 0);
  await page.getByRole("link", { name: "Parlor" }).click();
  await page.locator("video").waitFor({ state: "detached" });
});

scene("a page that cannot start says why", async ({ visit }) => {
  const unloaded = await visit("/");
  await unloaded.route("**/router.js", (route) => route.abort());
  await unloaded.reload();
  await status(unloaded, "A part of the page did not load");

  await unloaded.addInitScript(() => Reflect.deleteProperty(window, "HTMLDialogElement"));
  await unloaded.reload();
  await status(unloaded, "This browser is too old");

  const blocked = await visit("/");
  await blocked.routeWebSocket(/api/, (socket) => socket.close());
  await blocked.reload();
  await blocked.getByText("its WebSocket does not open").waitFor();
});
