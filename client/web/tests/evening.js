// A server in the middle of a game night, for the accessibility check and the pictures.

import { button, status } from "./browser.js";

/** @import { Server } from "./programs.js" */

const NINE = ["put e", "put n", "put t", "put k", "put b", "put h", "put a", "put m", "put c", "remove m", "put m"];

/**
 * Fills a server with games, and seats the page's visitor in two of them.
 * @param {Server} server @param {import("playwright-core").Page} page Its visitor has a name.
 * @returns The path of each screen.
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
  const finished = await pair({ game: "morris" }, ["put e", "put l", "put d", "put k", "put f", "remove k"]);
  await cleo.send({ cmd: "resign", match: finished });
  const nine = await pair({ game: "morris", variant: "nine", clock: "15+10" }, [...NINE, "put j", "put v"]);
  const large = await pair({ game: "onitama", size: 15 }, ["crab h15 h14", "mantis c1 b2"]);

  const { match: run } = await dev.send({ cmd: "create", game: "tribe", seed: 7, seats: ["me"] });
  await dev.play(run, "right", "right", "right", "attack", "attack");

  const { match: own } = await bob.send({ cmd: "create", game: "onitama", clock: "15+10" });
  await page.goto(`${server.url}/m/${own}`);
  await button(page, "Take the seat").click();
  await status(page, "bob to move");
  await bob.play(own, "crab b5 b4");
  await bob.send({ cmd: "chat", match: own, text: "Good luck!" });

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
  const { match: open } = await cleo.send({ cmd: "create", game: "onitama", variant: "deck", clock: "5+3" });
  await dev.send({ cmd: "quick", game: "morris", variant: "nine", clock: "3+2" });

  const paths = {
    own: `/m/${own}`,
    lobby: "/",
    nine: `/m/${nine}`,
    large: `/m/${large}`,
    fight: `/m/${run}`,
    finished: `/m/${finished}`,
    open: `/m/${open}`,
    tournaments: "/tournaments",
    tournament: `/t/${tournament}`,
    leaders: "/leaderboard",
    profile: "/u/bob",
    rules: "/rules/onitama",
    wall: "/tv",
  };
  return { paths, bob, own };
}
