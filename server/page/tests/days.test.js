// Games over days.

import assert from "node:assert/strict";
import { PHONE, button, choose, matchId, play, status, submit } from "./browser.js";
import { MORRIS_GAME, scene } from "./scene.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page @param {string} title */
const panel = (page, title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });

/** The game's turns: an action, with the removal that it earns. */
const TURNS = MORRIS_GAME.reduce(
  (turns, move) =>
    move.startsWith("remove") ? [...turns.slice(0, -1), [...turns[turns.length - 1], move]] : [...turns, [move]],
  /** @type {string[][]} */ ([]),
);

scene(
  "someone who is offline is challenged by name, and a wrong name is refused at once",
  async ({ server, visit }) => {
    await (await server.bot("bob")).program.kill();
    const ada = await visit("/", { name: "ada" });
    await button(ada, "Challenge by name").click();
    await ada.getByLabel("Their name").fill("ada");
    await submit(ada, "Challenge");
    await ada.getByText("You cannot challenge yourself").waitFor();
    await ada.getByLabel("Their name").fill("BOB");
    await submit(ada, "Challenge");
    await ada.getByRole("heading", { name: "Challenge bob" }).waitFor();
    await submit(ada, "Challenge");
    await ada.waitForURL("**/m/*");
  },
);

scene(
  "a terminal and a browser that are never online together play a game across restarts and jumps in time",
  async ({ server, visit }) => {
    const ada = await visit("/", { name: "ada", ...PHONE });
    const goOffline = () => ada.goto("about:blank");
    /** Bob runs plain mode, types these lines and is gone. @param {string[]} args @param {string[]} lines */
    const bob = (args, ...lines) => server.terminal("bob", "join", ...args).finish(...lines);
    const bobsTurns = () => server.terminal("bob", "turns").finish();

    await button(ada.getByRole("region", { name: "Morris" }), "A friend").click();
    await choose(ada, "Days", "3");
    await ada.getByRole("group", { name: "Your side" }).getByRole("radio").nth(1).check();
    await button(ada, "Get the link").click();
    const match = await matchId(ada);
    await goOffline();
    await bob([match], "say Good luck!");

    // The wall clock leaps by months, forwards and back, and two days pass while the server runs.
    const jumps = [
      { wallClock: "+90d", hoursUp: 0, left: "3d" },
      { wallClock: "-400d", hoursUp: 49, left: "23h" },
      { wallClock: "+7d", hoursUp: 5, left: "2d 19h" },
    ];
    for (const [number, turn] of TURNS.entries()) {
      const { wallClock, hoursUp, left } = jumps[number] ?? { left: "3d" };
      if (wallClock) await server.restartLater(wallClock, hoursUp);
      if (number % 2 === 1) {
        assert.match(await bobsTurns(), new RegExp(`${match} .*ada v bob, ${left}( 1m)? left`));
        assert.match(await bob([], "next", ...turn), /<bob> Good luck!/);
        assert.equal(await bobsTurns(), "");
        continue;
      }
      await ada.goto(server.url);
      await panel(ada, "Your games").getByText(`Your turn, ${left} left`).waitFor();
      await ada.keyboard.press(">");
      await ada.getByRole("log").getByText("Good luck!").waitFor();
      for (const move of turn) await play(ada, move);
      await status(ada, number === TURNS.length - 1 ? "You win!" : "bob is to move");
      await goOffline();
    }

    await server.restartLater("+30d", 0);
    assert.match(await bob([]), /While you were away: ada v bob, Six Men's Morris: ada wins.* Rating -\d+/);
    assert.doesNotMatch(await bob([]), /While you were away/);
  },
);

scene("a game lost on time meanwhile is told once, and the games that wait come first", async ({ server, visit }) => {
  const ada = await visit("/", { name: "ada", ...PHONE });
  const bob = await server.bot("bob");
  /** @param {string} clock @param {string[]} moves */
  const begin = async (clock, ...moves) => {
    const { match } = await bob.send({ cmd: "create", game: "morris", clock, seats: ["open", "me"] });
    await ada.goto(`${server.url}/m/${match}`);
    await button(ada, "Take the seat").click();
    await status(ada, "Your turn");
    if (moves.length > 0) await play(ada, moves[0]);
    await bob.play(match, ...moves.slice(1));
    return match;
  };
  await begin("14d", "put a");
  const [later, sooner] = [await begin("7d", "put a", "put b"), await begin("3d", "put a", "put b")];
  const lost = await begin("1d", "put a", "put b");
  await ada.goto("about:blank");
  await server.restartLater("+0d", 25);
  await server.terminal("cy", "watch", lost).finish();

  await ada.goto(server.url);
  await panel(ada, "While you were away").getByText("ada ran out of time. Rating -").waitFor();
  const standings = await panel(ada, "Your games").locator(".standing").allTextContents();
  // The free seconds of bob's first turn may round his time up.
  assert.match(standings.pop() ?? "", /^Their turn, (13d|12d 23h) left$/);
  assert.deepEqual(standings, ["Your turn, 1d 23h left", "Your turn, 5d 23h left"]);
  await ada.reload();
  await panel(ada, "Your games").getByRole("link", { name: "Open" }).first().waitFor();
  assert.equal(await panel(ada, "While you were away").count(), 0);

  await ada.keyboard.press(">");
  await ada.waitForURL(`**/m/${sooner}`);
  await status(ada, "Your turn");
  await play(ada, "put c");
  await ada.getByRole("link", { name: "Next game" }).click();
  await ada.waitForURL(`**/m/${later}`);
});
