// A server in the middle of a game night, for the accessibility check and the pictures.

import { button, choose, matchId, place, status, submit } from "./browser.js";

/** @import { Page } from "playwright-core" @import { Server } from "./programs.js" */

const NINE = ["put e", "put n", "put t", "put k", "put b", "put h", "put a", "put m", "put c", "remove m", "put m"];

/**
 * Fills a server with games, and seats the page's visitor in some of them.
 * @param {Server} server @param {Page} page Its visitor has a name.
 * @returns For each screen, a function that opens it.
 */
export async function evening(server, page) {
  const [bob, cleo, dev] = await Promise.all(["bob", "cleo", "dev"].map((name) => server.bot(name)));

  /** Bob against Cleo. @param {object} terms @param {string[]} moves */
  const pair = async (terms, moves) => {
    const { match } = await bob.send({ cmd: "create", ...terms });
    let state = await cleo.send({ cmd: "join", match });
    for (const move of moves) state = await (state.turn === 1 ? bob : cleo).send({ cmd: "move", match, move });
    return String(match);
  };
  const finished = await pair({ game: "morris", clock: "15+10" }, [
    "put e",
    "put l",
    "put d",
    "put k",
    "put f",
    "remove k",
  ]);
  await cleo.send({ cmd: "resign", match: finished });
  const nine = await pair({ game: "morris", variant: "nine", clock: "15+10" }, [...NINE, "put j", "put v"]);
  const large = await pair({ game: "onitama", size: 15 }, ["crab h15 h14", "mantis c1 b2"]);

  const { match: run } = await dev.send({ cmd: "create", game: "tribe", seed: 7, seats: ["me"] });
  await dev.play(run, "right", "right", "right", "attack", "attack");
  const { match: walk } = await cleo.send({ cmd: "create", game: "tribe", seed: 7, seats: ["me"] });
  await cleo.play(walk, "down", "right", "down", "right");

  const { tournament } = await dev.send({
    cmd: "tournament_open",
    game: "morris",
    format: "swiss",
    title: "Friday cup",
    clock: "15+10",
  });
  for (const bot of [bob, cleo, dev]) await bot.send({ cmd: "tournament_enter", tournament });
  await dev.send({ cmd: "tournament_enter", tournament, level: "easy" });
  await dev.send({ cmd: "tournament_start", tournament });
  const lastWeek = { cmd: "tournament_open", game: "morris", format: "swiss", season: "Autumn" };
  const { tournament: won } = await dev.send(lastWeek);
  for (const bot of [bob, cleo]) await bot.send({ cmd: "tournament_enter", tournament: won });
  await dev.send({ cmd: "tournament_start", tournament: won });
  const { match: final } = JSON.parse(await cleo.program.until(new RegExp(`"event":"state".*"tournament":"${won}"`)));
  await cleo.send({ cmd: "resign", match: final });
  await page.goto(server.url);
  await button(page.getByRole("region", { name: "Morris" }), "A friend").click();
  await submit(page, "Get the link");
  const invitation = await matchId(page);
  await page.goto(`${server.url}/tournaments`);
  await button(page, "New tournament").click();
  await submit(page, "Open it");
  await button(page, "Enter").waitFor();
  const arbitrated = page.url().split("/").at(-1);
  for (const bot of [bob, cleo, dev]) await bot.send({ cmd: "tournament_enter", tournament: arbitrated });
  await button(page, "Start").click();
  await submit(page, "Start");
  await page.locator(".pairing").waitFor();

  const { match: open } = await cleo.send({ cmd: "create", game: "onitama", variant: "deck", clock: "5+3" });
  await dev.send({ cmd: "quick", game: "morris", variant: "nine", clock: "3+2" });

  /** @param {string} path @param {string} ready What is drawn last. @param {(page: Page) => Promise<unknown>} [then] */
  const screen = (path, ready, then) => async (/** @type {Page} */ page) => {
    await page.goto(server.url + path);
    await page.locator(ready).first().waitFor();
    await then?.(page);
  };
  const moves = ".moves li";

  /** @type {Promise<string> | undefined} */
  let computer;
  const playComputer = async () => {
    await page.goto(server.url);
    await button(page.getByRole("region", { name: "Morris" }), "Computer").click();
    await choose(page, "Nine men", "Player 2", "None");
    await submit(page, "Play");
    await status(page, "Your turn");
    return matchId(page);
  };
  /** @type {Promise<string> | undefined} */
  let own;
  /** @type {Promise<unknown> | undefined} */
  let offer;
  const playBob = async () => {
    const { match } = await bob.send({ cmd: "create", game: "onitama", clock: "15+10" });
    await page.goto(`${server.url}/m/${match}`);
    await button(page, "Take the seat").click();
    await status(page, "bob is to move");
    await bob.play(match, "crab b5 b4");
    return match;
  };
  return {
    lobby: screen("/", ".thumb .board"),
    form: screen("/", ".tile", (page) => button(page.getByRole("region", { name: "Onitama" }), "A friend").click()),
    nine: screen(`/m/${nine}`, moves),
    large: screen(`/m/${large}`, moves),
    desert: screen(`/m/${walk}`, moves),
    fight: screen(`/m/${run}`, moves),
    finished: screen(`/m/${finished}`, moves),
    open: screen(`/m/${open}`, ".board"),
    waiting: screen(`/m/${invitation}`, ".status.call"),
    tournaments: screen("/tournaments", ".row"),
    tournament: screen(`/t/${tournament}`, ".pairing"),
    arbiter: screen(`/t/${arbitrated}`, ".pairing"),
    "tournament-form": screen("/tournaments", ".row", (page) => button(page, "New tournament").click()),
    podium: screen(`/t/${won}`, ".podium"),
    season: screen("/season?name=Autumn", "table"),
    leaders: screen("/leaderboard", "table"),
    profile: screen("/u/bob", ".row"),
    learn: screen("/learn", ".tile"),
    lesson: screen("/learn/onitama", ".board", async (page) => {
      for (const name of ["Start again", "Continue"]) await button(page, name).click();
      await page.evaluate(() => scrollTo(0, 0));
    }),
    "tribe-lesson": screen("/learn/tribe", ".board"),
    analysis: screen("/analysis?game=morris&variant=nine", ".explorer li"),
    review: screen(`/analysis?match=${finished}&review`, "h2:text-is('Review')", (page) => page.keyboard.press("]")),
    editor: screen("/analysis?game=onitama", ".board", async (page) => {
      await button(page, "Set up").click();
      await page.locator(".editor").waitFor();
    }),
    puzzle: screen("/puzzles/nine/rated", ".board"),
    rules: screen("/rules/onitama", ".prose"),
    projector: screen("/tv", ".standings"),
    account: screen("/", ".tile", (page) => button(page, "ada").click()),
    computer: async (/** @type {Page} */ page) => screen(`/m/${await (computer ??= playComputer())}`, moves)(page),
    // These are last, since a running clock calls for its player on every other screen.
    own: async (/** @type {Page} */ page) => {
      await screen(`/m/${await (own ??= playBob())}`, moves)(page);
      await place(page, "c1").click();
    },
    offer: async (/** @type {Page} */ page) => {
      const match = await (own ??= playBob());
      await (offer ??= bob.send({ cmd: "draw", match }));
      await screen(`/m/${match}`, moves)(page);
    },
  };
}
