// Finding an opponent, offers, tournaments, and watching.

import assert from "node:assert/strict";
import { PHONE, button, choose, downloaded, giveName, matchId, place, play, status, submit } from "./browser.js";
import { scene } from "./scene.js";

scene("a quick match is shown, taken up, drawn, played again and ranked", async ({ visit }) => {
  const ada = await visit("/", { name: "ada" });
  await button(ada.getByRole("region", { name: "Morris" }), "Anyone").click();
  await choose(ada, "3+2");
  await submit(ada, "Find an opponent");
  const bob = await visit("/", { name: "bob" });
  await button(bob.getByRole("listitem").filter({ hasText: "3+2 · Rated · Quick match" }), "Play").click();
  const first = await matchId(bob);
  assert.equal(await matchId(ada), first);

  await status(ada, /Your turn|to move/);
  const [white, black] = (await ada.title()).includes("Your turn") ? [ada, bob] : [bob, ada];
  await play(white, "put a");
  await status(black, "Your turn");
  await play(black, "put b");
  assert.equal(await button(white, "Hint").count(), 0);
  await white
    .getByRole("img", { name: /^Connection: / })
    .nth(1)
    .waitFor();
  await white.locator(".on-turn .clock", { hasText: /^2:/ }).waitFor();

  await button(ada, "Draw").click();
  await button(bob, "Decline").click();
  await ada.getByText("Your offer was declined.").waitFor();
  await button(bob, "Draw").click();
  await button(ada, "Accept").click();
  await status(bob, "agreed to a draw");

  await ada.getByRole("link", { name: "Play", exact: true }).click();
  await button(bob, "Rematch").click();
  await button(bob, "Withdraw").waitFor();
  await status(bob, "agreed to a draw");
  await button(ada, "Accept").click();
  await status(black, "Your turn");
  await white.waitForURL(({ pathname }) => pathname.startsWith("/m/") && pathname !== `/m/${first}`);

  await ada.getByRole("link", { name: "Leaders" }).click();
  await ada
    .getByRole("row", { name: /bob.*0 \/ 1 \/ 0/ })
    .getByRole("link")
    .click();
  await ada
    .getByRole("listitem")
    .filter({ hasText: /Six Men's Morris.*Drawn/ })
    .waitFor();
});

scene("an opponent who gives up their seat is said to have, and the win is claimed", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "morris", seats: ["open", "me"] });
  const page = await visit(`/m/${match}`, { name: "ada" });
  await button(page, "Take the seat").click();
  await status(page, "Your turn");
  await play(page, "put a");
  await bob.play(match, "put b");
  await bob.send({ cmd: "seat", match, seat: 2, who: "open" });
  await status(page, "Your opponent has given up their seat");
  await button(page, "Claim the win").click();
  await status(page, "You win!");
});

scene("a quick match has a clock at first, and can be casual", async ({ visit }) => {
  const ada = await visit("/", { name: "ada" });
  await button(ada.getByRole("region", { name: "Morris" }), "Anyone").click();
  await choose(ada, "Casual");
  await submit(ada, "Find an opponent");
  const bob = await visit("/", { name: "bob" });
  await button(bob.getByRole("listitem").filter({ hasText: "5+3 · Casual" }), "Play").click();
  assert.equal(await matchId(ada), await matchId(bob));
  await ada.locator(".about", { hasText: "5+3 · Casual" }).waitFor();
});

for (const [clock, answer, ending] of [
  ["5+3", "Claim the win", "You win"],
  [null, "Call it off", "Game over"],
]) {
  scene(
    `an opponent who stays away on their turn, with the clock ${clock}, brings "${answer}"`,
    async ({ server, visit }) => {
      const bob = await server.bot("bob");
      const { match } = await bob.send({ cmd: "create", game: "morris", clock });
      const page = await visit(`/m/${match}`, { name: "ada" });
      await button(page, "Take the seat").click();
      await status(page, "bob is to move");
      await bob.play(match, "put a");
      await status(page, "Your turn");
      await play(page, "put b");
      await bob.program.kill();
      await status(page, clock ? "You can claim the win in" : "You can call the game off in");
      await button(page, String(answer)).click();
      if (!clock) await submit(page, "Abort");
      await status(page, String(ending));
    },
    ["--abandon-time", "5"],
  );
}

scene("a challenge reaches a browser on any screen", async ({ server, visit }) => {
  const page = await visit("/rules/onitama", { name: "ada" });
  await page.getByText("Capture the opposing master").waitFor();
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "challenge", name: "ada", game: "onitama", variant: "deck" });
  await button(page, "Accept").click();
  assert.equal(await matchId(page), match);

  await button(page, "Resign").click();
  await submit(page, "Resign");
  await status(page, "ada resigned");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await button(page, "Challenge bob").click();
  await submit(page, "Challenge");
  await status(page, "Waiting for bob");
  await bob.program.until(/"event":"challenge"/);
});

scene(
  "a challenge outlasts a reload, goes when it is called off, and is told as declined",
  async ({ server, visit }) => {
    const page = await visit("/", { name: "ada" });
    const bob = await server.bot("bob");
    const { match } = await bob.send({ cmd: "challenge", name: "ada", game: "onitama", size: 7 });
    const banner = page.getByText("7×7");
    await banner.waitFor();
    await page.reload();
    await banner.waitFor();
    await button(page, "Later").click();
    await page.getByRole("heading", { name: "Challenges" }).waitFor();
    await bob.send({ cmd: "abort", match });
    await banner.waitFor({ state: "detached" });

    await button(page, "Challenge bob").click();
    await submit(page, "Challenge");
    await bob.send({ cmd: "decline", match: await matchId(page) });
    await status(page, "bob has declined");
    assert.equal(await button(page, "Rematch").count(), 0);
  },
);

scene(
  "an arbiter runs a club night: a latecomer, a pause, a ruling, a removal and the files",
  async ({ server, visit }) => {
    const arbiter = await visit("/tournaments", { name: "teacher" });
    await button(arbiter, "New tournament").click();
    await arbiter.getByLabel("Rounds").fill("2");
    await choose(arbiter, "Onitama", "7", "15+10");
    await submit(arbiter, "Open it");
    await button(arbiter, "Rename").click();
    await arbiter.getByLabel("Title").fill("Class 7b");
    await submit(arbiter, "Rename");
    const path = new URL(arbiter.url()).pathname;
    const tournament = path.split("/").at(-1);

    const ada = await visit("/", PHONE);
    await ada.getByRole("listitem").filter({ hasText: "Class 7b" }).getByRole("link").click();
    await button(ada, "Enter").click();
    await giveName(ada, "ada");
    await button(ada, "Withdraw").waitFor();
    assert.equal(await ada.getByRole("heading", { name: "Arbiter" }).count(), 0);
    const formula = await server.bot("=1+1");
    await formula.send({ cmd: "tournament_enter", tournament });
    await button(arbiter, "Start").click();
    await submit(arbiter, "Start");
    const first = await matchId(ada);
    await place(ada, "g7").waitFor();
    await ada.goto(server.url);
    assert.equal(await matchId(ada), first);
    await ada.goto(`${server.url}/leaderboard`);
    await ada.getByRole("link", { name: "Go to it" }).click();
    assert.equal(await matchId(ada), first);

    const late = await visit(path, { name: "cleo" });
    await button(late, "Enter").click();
    await button(arbiter, "Pause before the next round").click();
    await button(arbiter, "Resume").waitFor();
    await button(ada, "Resign").click();
    await submit(ada, "Resign");
    await status(ada, "=1+1 wins");
    await arbiter.getByRole("button", { name: "Set the result of" }).click();
    await choose(arbiter, "ada wins");
    await submit(arbiter, "Set the result");
    await arbiter.locator(".pairing", { hasText: "ruling" }).waitFor();

    await button(arbiter, "Remove =1+1").click();
    await submit(arbiter, "Remove");
    await button(arbiter, "Readmit =1+1").waitFor();
    await button(arbiter, "Remove cleo").waitFor();
    await button(arbiter, "Resume").click();
    await ada.waitForURL(`**/m/${await matchId(late)}`);
    await button(late, "Resign").click();
    await submit(late, "Resign");
    await arbiter.locator(".winner", { hasText: "ada wins" }).waitFor();

    const csv = await downloaded(arbiter, "Crosstable (CSV)");
    assert.match(csv, /^1,ada,/m);
    assert.doesNotMatch(csv, /,"?=1\+1/);
    assert.equal((await downloaded(arbiter, "All games")).match(/\[Event "Class 7b"\]/g)?.length, 2);
    const tv = await visit("/watch");
    await tv.locator(".results .pairing", { hasText: "cleo" }).waitFor();
    await tv.locator(".results .pairing", { hasText: "=1+1" }).getByText("ruling").waitFor();
    await tv.goto(`${server.url}/u/ada`);
    await tv
      .getByRole("listitem")
      .filter({ hasText: /By a ruling.*Won/ })
      .waitFor();
  },
  ["--round-break", "1"],
);

scene(
  "a tournament is run from the page, and the projector and the TV follow it by themselves",
  async ({ server, visit }) => {
    const projector = await visit("/tv");
    await projector.getByText("Come and play at").waitFor();
    const tv = await visit("/watch");
    await tv.getByText("No game is on just now").waitFor();

    const ada = await visit("/tournaments", { name: "ada" });
    await button(ada, "New tournament").click();
    await ada.getByLabel("Title").fill("Friday cup");
    await submit(ada, "Open it");
    await button(ada, "Enter").click();
    const bob = await server.bot("bob");
    await bob.send({ cmd: "tournament_enter", tournament: ada.url().split("/").at(-1) });
    await button(ada, "Start").click();
    await submit(ada, "Start");
    const match = await matchId(ada);

    await projector.locator(".live-board", { hasText: /ada.*\d:\d\d/ }).waitFor();
    await projector.getByText("Round 1 of 1").waitFor();
    await status(tv, "to move");
    await bob.send({ cmd: "resign", match });
    await projector.locator(".verdict", { hasText: "ada wins" }).waitFor();
    await projector.locator(".winner", { hasText: "ada wins" }).waitFor();
    await ada.getByRole("link", { name: "Standings", exact: true }).click();
    await ada.locator(".winner", { hasText: "ada wins" }).waitFor();
    await projector.reload();
    await projector.locator(".ceremony .place-1", { hasText: "ada" }).waitFor();
  },
  ["--round-break", "1"],
);

scene(
  "players who are level share the first place, on the projector too",
  async ({ server, visit }) => {
    const [bob, cleo] = await Promise.all(["bob", "cleo"].map((name) => server.bot(name)));
    const { tournament } = await bob.send({
      cmd: "tournament_open",
      game: "morris",
      format: "round_robin",
      clock: "5+3",
    });
    for (const bot of [bob, cleo]) await bot.send({ cmd: "tournament_enter", tournament });
    await bob.send({ cmd: "tournament_start", tournament });
    const { match, yours } = JSON.parse(await cleo.program.until(/"event":"state"/));
    const order = yours[0] === 1 ? [cleo, bob] : [bob, cleo];
    for (const [index, bot] of order.entries()) await bot.play(match, `put ${"ab"[index]}`);
    for (const bot of order) await bot.send({ cmd: "draw", match });
    for (const path of [`/t/${tournament}`, `/tv/${tournament}`]) {
      const page = await visit(path);
      await page.locator(".winner", { hasText: "share first place" }).waitFor();
      assert.deepEqual(await page.locator("tbody td:first-child").allInnerTexts(), ["1", "1"]);
    }
  },
  ["--round-break", "1"],
);
