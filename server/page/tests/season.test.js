// A tournament as its players, its spectators and its projector see it, and the season that it is part of.

import assert from "node:assert/strict";
import { PHONE, button, choose, downloaded, matchId, pick, status, submit } from "./browser.js";
import { scene } from "./scene.js";

scene(
  "a player sees the round, a countdown, a bye, a pause and the podium, and the season goes on",
  async ({ server, visit }) => {
    const teacher = await visit("/tournaments", { name: "teacher" });
    await button(teacher, "New tournament").click();
    await teacher.getByLabel("Title").fill("Friday");
    await teacher.getByLabel("Season").fill("Autumn / 9b");
    await teacher.getByLabel("Players").fill("3");
    await teacher.getByLabel("Rounds").fill("5");
    await teacher.getByText("3 players have 3 rounds, not 5").waitFor();
    await teacher.getByLabel("Rounds").fill("2");
    await choose(teacher, "None");
    await submit(teacher, "Open it");
    await teacher.waitForURL("**/t/*");
    await teacher.getByText("No clock").waitFor();
    const path = new URL(teacher.url()).pathname;
    const tournament = path.split("/").at(-1);

    const ada = await visit(path, { ...PHONE, name: "ada" });
    await button(ada, "Enter").click();
    await button(ada, "Withdraw").waitFor();
    const [bob, cleo] = await Promise.all(["bob", "cleo"].map((name) => server.bot(name)));
    for (const bot of [bob, cleo]) await bot.send({ cmd: "tournament_enter", tournament });
    await matchId(ada);
    await status(ada, "Your turn");
    await pick(ada, "put a");
    await status(ada, "Friday · Round 1 of 2");
    await button(teacher, "Remove bob").click();
    await teacher.getByText("The game that they are playing ends now").waitFor();
    await teacher.keyboard.press("Escape");

    await button(teacher, "Pause before the next round").click();
    await ada.getByText("Friday: Paused").waitFor();
    await button(ada, "Resign").click();
    await submit(ada, "Resign");
    await status(ada, "Paused");
    await button(teacher, "Resume").click();
    await status(ada, /Round 2 begins in 0:0\d/);
    await status(ada, "You have a bye in round 2");

    const { match } = JSON.parse(await cleo.program.until(/"event":"state"/));
    await cleo.send({ cmd: "resign", match });
    await status(ada, "You finished");
    await ada.locator(".interlude .place-1", { hasText: "bob" }).waitFor();

    await button(teacher, "Again").click();
    await teacher.waitForURL(({ pathname }) => pathname !== path);
    const projector = await visit("/tv");
    await projector.locator(".ceremony .place-1", { hasText: "bob" }).waitFor();
    await projector.getByText("Open for entries: Friday").waitFor();
    await projector.getByRole("table", { name: "Season" }).getByText("cleo").waitFor();

    await teacher.getByRole("link", { name: "Season: Autumn / 9b" }).click();
    await teacher.getByText("Won by bob").waitFor();
    assert.match(await downloaded(teacher, "Table (CSV)"), /^1,bob,2,1,1,2\r$/m);
    await teacher.getByRole("link", { name: "bob" }).click();
    await teacher
      .getByRole("listitem")
      .filter({ hasText: /Friday.*1st of 3/ })
      .waitFor();
  },
  ["--round-break", "3"],
);

scene("on a phone, long names leave an ending whole, and are not broken within a word", async ({ server, visit }) => {
  const winner = await server.bot("Maximiliana Featherstone");
  const { tournament } = await winner.send({ cmd: "tournament_open", game: "morris", format: "swiss", players: 2 });
  const ada = await visit(`/t/${tournament}`, { ...PHONE, name: "Christopher" });
  await button(ada, "Enter").click();
  await button(ada, "Withdraw").waitFor();
  await winner.send({ cmd: "tournament_enter", tournament });
  await matchId(ada);
  await button(ada, "Resign").click();
  await submit(ada, "Resign");
  await status(ada, "You finished");
  const hidden = await ada.locator(".status > :first-child").evaluate((box) => box.scrollHeight - box.clientHeight);
  assert.ok(hidden <= 1, `${hidden} pixels are cut off`);

  await ada.goto(`${server.url}/t/${tournament}`);
  for (const within of [".podium", "table"]) {
    const name = ada.locator(within).getByText("Maximiliana Featherstone");
    const lines = await name.evaluate((element) => {
      const range = new Range();
      range.selectNodeContents(element);
      return new Set([...range.getClientRects()].map(({ top }) => top)).size;
    });
    assert.equal(lines, 2, within);
  }
});

scene(
  "the projector cuts off no row, however long the names, and says when its id is unknown",
  async ({ server, visit }) => {
    const bots = await Promise.all(Array.from({ length: 14 }, (_, index) => server.bot(`${"W".repeat(20)} ${index}`)));
    const { tournament } = await bots[0].send({ cmd: "tournament_open", game: "morris", format: "swiss" });
    for (const bot of bots) await bot.send({ cmd: "tournament_enter", tournament });
    const page = await visit(`/tv/${tournament}`, { viewport: { width: 800, height: 300 } });
    const rows = page.locator(".paged tbody tr");
    await rows.first().waitFor();
    const overflow = await page.locator(".paged").evaluate((box) => box.scrollHeight - box.clientHeight);
    assert.ok(overflow <= 0 && (await rows.count()) < bots.length);
    await page.setViewportSize({ width: 1280, height: 720 });
    await rows.nth(bots.length - 1).waitFor();

    await page.goto(`${server.url}/tv/zzz`);
    await page.getByText("There is no such tournament").waitFor();
  },
);

scene(
  "spectators get commentary and its player does not, and the TV leaves a deserted board",
  async ({ server, visit }) => {
    const [bob, cleo, dev] = await Promise.all(["bob", "cleo", "dev"].map((name) => server.bot(name)));
    const { match: deserted } = await cleo.send({ cmd: "create", game: "onitama" });
    await dev.send({ cmd: "join", match: deserted });
    const tv = await visit("/watch");
    await status(tv, "cleo is to move");

    const { match } = await bob.send({ cmd: "create", game: "morris", commentary: true });
    const ada = await visit(`/m/${match}`, { name: "ada" });
    await status(ada, "Spectators get the engine's commentary");
    await button(ada, "Take the seat").click();
    await status(ada, "bob is to move");
    await cleo.program.kill();
    const commentary = tv.getByRole("region", { name: "Commentary" });
    await commentary.getByText("A draw with best play").waitFor();

    const projector = await visit("/tv");
    await projector.locator(".live-board .gauge").waitFor();
    for (const [first, second] of [
      ["a", "n"],
      ["b", "o"],
    ]) {
      await bob.play(match, `put ${first}`);
      await status(ada, "Your turn");
      await pick(ada, `put ${second}`);
      await status(ada, "bob is to move");
    }
    await commentary.getByText(/ada plays .*bob can force a win/).waitFor();
    await projector.locator(".remark", { hasText: "bob can force a win" }).waitFor();
    assert.equal(await ada.locator(".gauge, .commentary").count(), 0);
  },
);
