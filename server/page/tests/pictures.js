// Takes a picture of every screen, to be looked at: `npm run pictures -- FOLDER [SETTING…] [SCREEN…]`.

import { join } from "node:path";
import { LAPTOP, LARGE_PHONE, PHONE, PHONE_ON_ITS_SIDE, launch, logIn } from "./browser.js";
import { evening } from "./evening.js";
import { Server } from "./programs.js";

/** @type {Record<string, import("playwright-core").BrowserContextOptions>} */
const SETTINGS = {
  "laptop-light": { ...LAPTOP, colorScheme: "light" },
  "laptop-dark": { ...LAPTOP, colorScheme: "dark" },
  "phone-light": { ...PHONE, colorScheme: "light" },
  "phone-dark": { ...PHONE, colorScheme: "dark" },
  "large-phone": LARGE_PHONE,
  sideways: PHONE_ON_ITS_SIDE,
  "4k": { viewport: { width: 3840, height: 2160 }, colorScheme: "dark" },
};

const [folder, ...wanted] = process.argv.slice(2);

/** The entries that were named, or all if none was. @template T @param {Record<string, T>} all */
function chosen(all) {
  const named = Object.entries(all).filter(([name]) => wanted.includes(name));
  return named.length > 0 ? named : Object.entries(all);
}

const browser = await launch();
for (const [setting, device] of chosen(SETTINGS)) {
  const server = await new Server().start();
  const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
  page.on("pageerror", console.error);
  try {
    await page.goto(server.url);
    await logIn(page, "ada");
    for (const [screen, show] of chosen(await evening(server, page))) {
      await show(page);
      await page.screenshot({ path: join(folder, `${setting}-${screen}.png`) });
    }
  } finally {
    await page.close();
    await server.close();
  }
}
await browser.close();
