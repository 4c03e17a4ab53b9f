// Chromium, and what a visitor does with it.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import jsqr from "jsqr";
import { chromium } from "playwright-core";

/** @import { Locator, Page } from "playwright-core" */

export const LAPTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const LARGE_PHONE = { ...PHONE, viewport: { width: 390, height: 844 } };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 640, height: 360 } };

/** A name that is not loopback's, so that the page is no secure context, as on a LAN. */
export const LAN_NAME = "parlor.local";

/** A name like a tunnel's, whose other ports could be anyone's. */
export const SHARED_NAME = "tunnel.test";

/** @param {string} [home] A folder with the roots that it is to trust. */
export function launch(home = process.env.HOME) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("put chromium on PATH, or its path in CHROMIUM");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    `--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1, MAP ${SHARED_NAME} 127.0.0.1`,
  ];
  return chromium.launch({ executablePath, args, env: { ...process.env, HOME: home } });
}

/** @param {Page | Locator} within @param {string} name */
export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** The page drops a tap on what has only just come or moved, so a finger first waits for it to stand still. @param {Locator} control */
export async function aim(control) {
  await control.scrollIntoViewIfNeeded();
  return control.evaluate(async (element) => {
    const look = () => JSON.stringify([element.getBoundingClientRect(), element.textContent]);
    let [seen, since] = [look(), performance.now()];
    while (performance.now() - since < 450) {
      await new Promise(requestAnimationFrame);
      if (look() !== seen) [seen, since] = [look(), performance.now()];
    }
    const { x, y, width, height } = element.getClientRects()[0] ?? new DOMRect(-1, -1);
    const point = { x: x + width / 2, y: y + height / 2 };
    return { ...point, isCovered: !element.contains(document.elementFromPoint(point.x, point.y)) };
  });
}

/** @param {Locator} control */
export async function tap(control) {
  await aim(control);
  await control.tap();
}

/** Presses a button of the dialog on top. @param {Page} page @param {string} name */
export const submit = (page, name) => button(page.getByRole("dialog").last(), name).click();

/** @param {Page} page @param {string[]} labels */
export async function choose(page, ...labels) {
  for (const name of labels) await page.getByRole("radio", { name, exact: true }).check();
}

/** Answers the question for a name. @param {Page} page @param {string} name */
export async function giveName(page, name) {
  await page.getByLabel("Your name").fill(name);
  await submit(page, "Continue");
  await page.locator(".account", { hasText: name }).waitFor();
}

/** @param {Page} page @param {string} name */
export async function logIn(page, name) {
  await button(page, "Choose a name").click();
  await giveName(page, name);
}

/** A point, a square or a card (`card:crab`). @param {Page | Locator} within @param {string} id */
export const place = (within, id) => within.locator(`[data-place="${id}"]`);

/** Waits until a place is described so. @param {Page} page @param {string} label */
export const shows = (page, label) => page.locator(`[data-place][aria-label^="${label}"]`).waitFor();

/** Waits until the match's status says this. @param {Page} page @param {string | RegExp} text */
export const status = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

/** Chooses an action by clicks. @param {Page} page @param {string} move */
export async function pick(page, move) {
  const [first, ...places] = move.split(" ");
  if (!["put", "move", "remove"].includes(first)) places.unshift(`card:${first}`);
  for (const id of places) await place(page, id).click();
}

/** Plays an action in a match, and waits until the server has taken it. @param {Page} page @param {string} move */
export async function play(page, move) {
  await pick(page, move);
  await lastMove(page, move);
}

/** Sends the soldier to a cell. @param {Page} page @param {number} row @param {number} column */
export async function walk(page, row, column) {
  const map = page.locator(".table .board");
  const side = (await map.boundingBox())?.width ?? 0;
  await map.click({ position: { x: ((column - 0.5) * side) / 7, y: ((row - 0.5) * side) / 7 } });
}

/** @param {Page} page */
export async function matchId(page) {
  await page.waitForURL("**/m/*");
  return page.url().split("/").at(-1) ?? "";
}

/** The text of the file that a button downloads. @param {Page} page @param {string} name */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

/** What a camera reads from the QR code on the screen. @param {Page} page */
export async function scan(page) {
  const side = 300;
  const png = [...(await page.getByRole("img", { name: "QR code" }).screenshot())];
  const pixels = await page.evaluate(
    async ({ png, side }) => {
      const pen = new OffscreenCanvas(side, side).getContext("2d");
      pen?.drawImage(await createImageBitmap(new Blob([new Uint8Array(png)])), 0, 0, side, side);
      return JSON.stringify([...(pen?.getImageData(0, 0, side, side).data ?? [])]);
    },
    { png, side },
  );
  return jsqr.default(new Uint8ClampedArray(JSON.parse(pixels)), side, side)?.data;
}

/** The larger Morris board's points, from a to x. */
const COORDINATES = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split(" ");

/** Waits until this move is announced, on whichever board. @param {Page} page @param {string} move */
export function lastMove(page, move) {
  const named = move.replace(/\b[a-x]\b/g, (letter) => COORDINATES[letter.charCodeAt(0) - 97]);
  return status(page, new RegExp(`Last move: (${move}|${named})\\.`));
}
