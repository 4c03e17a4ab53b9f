// Makes the README's picture: one match on a laptop, and another on a phone.

import { writeFileSync } from "node:fs";
import { PHONE, button, launch, logIn, pick, place, status, lastMove } from "./browser.js";
import { Server } from "./programs.js";

/** @import { Page } from "playwright-core" */

const MORRIS = ["e", "n", "t", "k", "b", "h", "a", "m", "c"].map((point) => `put ${point}`);
const ONITAMA = ["crab b5 b4", "mantis d1 c2", "horse d5 d4", "crab b1 b2", "mantis d4 e3"];

const server = await new Server().start();
const browser = await launch();
try {
  const bob = await server.bot("Bob");
  /**
   * Seats a visitor against Bob, and plays both sides' moves.
   * @param {Page} page @param {string} name @param {object} create @param {string[]} moves
   */
  const playOut = async (page, name, create, moves) => {
    const { match, yours } = await bob.send({ cmd: "create", ...create });
    await page.goto(`${server.url}/m/${match}`);
    await logIn(page, name);
    await button(page, "Take the seat").click();
    await status(page, /Your turn|to move/);
    await bob.send({ cmd: "chat", match, text: "Good luck! I'm in the terminal." });
    for (const [ply, move] of moves.entries()) {
      await ((ply % 2) + 1 === yours[0] ? bob.play(match, move) : pick(page, move));
      await lastMove(page, move);
    }
  };
  const sharp = { deviceScaleFactor: 2, reducedMotion: /** @type {const} */ ("reduce") };
  const laptop = await browser.newPage({ ...sharp, viewport: { width: 1180, height: 640 } });
  const nine = { game: "morris", variant: "nine", clock: "5+3", seats: ["open", "me"] };
  await playOut(laptop, "Ada", nine, MORRIS);
  await laptop.mouse.move(0, 0);
  const phone = await browser.newPage({
    ...PHONE,
    ...sharp,
    viewport: { width: 360, height: 700 },
    colorScheme: "dark",
  });
  await playOut(phone, "Cleo", { game: "onitama", clock: "5+3" }, ONITAMA);
  await place(phone, "c2").tap();

  const shots = await Promise.all([laptop, phone].map(async (page) => (await page.screenshot()).toString("base64")));
  const webp = await laptop.evaluate(sideBySide, shots);
  writeFileSync(process.argv[2], Buffer.from(webp.split(",")[1], "base64"));
} finally {
  await browser.close();
  await server.close();
}

/** Runs in the browser, which has the encoder. @param {string[]} shots PNG files, in base 64. */
async function sideBySide(shots) {
  const [height, gap] = [700, 26];
  const decode = (/** @type {string} */ shot) => new Blob([Uint8Array.from(atob(shot), (byte) => byte.charCodeAt(0))]);
  const options = { resizeHeight: height, resizeQuality: /** @type {const} */ ("high") };
  const images = await Promise.all(shots.map((shot) => createImageBitmap(decode(shot), options)));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: images[0].width + gap + images[1].width,
    height,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const lefts = [0, images[0].width + gap];
  images.forEach(({ width }, index) => pen.roundRect(lefts[index], 0, width, height, 20));
  pen.clip();
  images.forEach((image, index) => pen.drawImage(image, lefts[index], 0));
  return canvas.toDataURL("image/webp", 0.8);
}
