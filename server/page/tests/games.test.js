// Each game, played as people play it.

import assert from "node:assert/strict";
import {
  PHONE,
  button,
  choose,
  downloaded,
  giveName,
  matchId,
  place,
  play,
  shows,
  status,
  submit,
  tap,
  walk,
} from "./browser.js";
import { MORRIS_GAME, scene } from "./scene.js";

scene("Morris is played to its end by clicks, stepped through and downloaded", async ({ visit }) => {
  const page = await visit("/");
  await button(page.getByRole("region", { name: "Morris" }), "Computer").click();
  await choose(page, "This device");
  await submit(page, "Play");
  await giveName(page, "ada");
  for (const move of MORRIS_GAME) {
    await play(page, move);
    if (move === "put c") assert.equal(await page.locator(".mill").count(), 1);
  }
  await status(page, "Player 1 wins");

  await button(page, "First position").click();
  await shows(page, "a, empty");
  await page.keyboard.press(".");
  await shows(page, "a, white man");
  await button(page, "To the end").click();

  await button(page, "Download").click();
  assert.match(await downloaded(page, "As Parlor's file"), /\[Result "1-0"\][^]*23\. remove l/);
});

scene("Onitama is played by touch against a terminal, while a guest watches", async ({ server, visit }) => {
  const phone = await visit("/", { ...PHONE, name: "ada" });
  await tap(button(phone.getByRole("region", { name: "Onitama" }), "A friend"));
  await choose(phone, "Player 2", "5+3");
  await submit(phone, "Get the link");
  const id = await matchId(phone);
  assert.equal(new URL(await phone.getByLabel("Link to this match").inputValue()).pathname, `/m/${id}`);

  const guest = await visit(`/m/${id}`);
  await shows(guest, "c5, blue master");
  const terminal = server.terminal("bob", "join", id, "--plain");
  for (const move of ["crab c5 c4", "horse c4 c3", "mantis c3 b2"]) terminal.type(move);
  /** @param {string} answered @param {string[]} places */
  const reply = async (answered, ...places) => {
    await status(phone, `Last move: ${answered}.`);
    for (const id of places) await tap(place(phone, id));
  };

  await reply("crab c5 c4", "d1", "e2");
  await status(phone, "Both cards go there");
  assert.match(await phone.title(), /Your turn/);
  await tap(place(phone, "card:mantis"));
  await reply("horse c4 c3", "card:crab", "e2", "e3");
  await reply("mantis c3 b2", "a1", "b2");

  await status(phone, "You win by capturing the master!");
  await status(guest, "ada wins");
  await shows(guest, "b2, red monk");
  await terminal.until(/captured the master/);
  assert.equal(await button(guest, "Rematch").count(), 0);
  assert.equal(await guest.getByRole("dialog").count(), 0);
});

scene("each game remembers a variant of its own", async ({ visit }) => {
  const page = await visit("/", { name: "ada" });
  await button(page.getByRole("region", { name: "Onitama" }), "Computer").click();
  await choose(page, "Classic");
  await submit(page, "Play");
  await matchId(page);
  await page.getByRole("link", { name: "Parlor" }).click();
  await button(page, "Set out").click();
  assert.ok(await page.getByRole("radio", { name: "Expedition", exact: true }).isChecked());
});

scene("Save the Tribe is played to its end by clicks", async ({ server, visit }) => {
  const page = await visit("/", { name: "ada" });
  await button(page, "Set out").click();
  await choose(page, "Merchant");
  await submit(page, "Set out");
  const match = await matchId(page);
  await button(page, "Autopilot").click();
  await page.getByText("This run will no longer count").waitFor();
  await submit(page, "Cancel");

  await walk(page, 3, 3);
  await page.getByText("Key 2 is with the Scorpion (1) or the Sandworm (5).").waitFor();
  await walk(page, 7, 7);
  await button(page, "Leave").click();
  await status(page, "You leave the merchant.");

  // Three fights lead to the artifact. The dice decide whether the soldier lives through them.
  const rounds = page.locator(".moves li");
  const attack = button(page, "Attack");
  for (const [row, column] of [
    [1, 4],
    [3, 5],
    [4, 7],
  ]) {
    if (await button(page, "Try again").isVisible()) break;
    await walk(page, row, column);
    await attack.waitFor();
    while (await attack.isVisible()) {
      const played = await rounds.count();
      await attack.click();
      await rounds.nth(played).waitFor();
    }
  }
  const { result } = await (await server.bot("bob")).send({ cmd: "watch", match });
  await status(page, { artifact: "You win!", died: "has fallen" }[String(result.reason)] ?? "no other ending");
});

scene(
  "today's expedition shows a cave before it is entered, and ends with lines to share",
  async ({ server, visit }) => {
    const page = await visit("/", { ...PHONE, name: "ada" });
    await button(page, "Today's expedition").click();
    await submit(page, "Set out");
    await status(page, "Today's expedition: this run counts");
    const bob = await server.bot("bob");
    /** @type {{ view: Api.Tribe }} */
    const { view } = await bob.send({ cmd: "create", game: "tribe", variant: "expedition", daily: true });
    const [{ cell, name, foe }] = view.caves.filter(({ state }) => state === "open");

    await walk(page, cell[0], cell[1]);
    await page.locator(".place-card", { hasText: name }).click();
    await page.locator(".tactic.next", { hasText: foe?.moves[0].text }).waitFor();
    assert.equal(await button(page, "Bash −2 needs 2 stamina").getAttribute("aria-disabled"), "true");
    await button(page, "Hints").click();
    await page.getByText("This run will no longer count").waitFor();
    await submit(page, "Show hints");
    await page.locator(".menu .advised").waitFor();

    await button(page, "Give up").click();
    await submit(page, "Give up");
    await status(page, "0 of 7 monsters defeated");
    await button(page, "Share").click();
    assert.match(await page.getByLabel("Your result").inputValue(), /^Parlor expedition [\d.]+ \(practice\)\n0 of 7/);
  },
);

scene("a piece is dragged or moved by keys, shows its reach, and can be premoved", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "onitama", size: 7, seats: ["open", "me"] });
  const page = await visit(`/m/${match}`);
  await button(page, "Take the seat").click();
  await giveName(page, "ada");
  await status(page, "Your turn");

  await place(page, "d1").click();
  await shows(page, "c2, empty, within reach");
  await page.keyboard.press("1");
  await place(page, "a7").dragTo(place(page, "a6"));
  await status(page, "Last move: crab a7 a6.");

  await place(page, "a6").click();
  await place(page, "a5").click();
  await bob.play(match, "mantis g1 f2");
  await status(page, "Last move: horse a6 a5.");

  await bob.play(match, "crab f2 f3");
  await status(page, "Your turn");
  await place(page, "a5").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await status(page, "Last move: mantis a5 b4.");
});

scene("the computer answers, the coach advises, and a turn is taken back", async ({ visit }) => {
  const page = await visit("/", { name: "ada" });
  await button(page.getByRole("region", { name: "Morris" }), "Computer").click();
  await choose(page, "Nine men", "Easy", "Player 1");
  await submit(page, "Play");
  await place(page, "x").click();
  await page.locator('[aria-label$="black man"]').waitFor();

  await button(page, "Hint").click();
  await status(page, /The coach would play [a-g][1-7]\./);
  await button(page, "Evaluation").click();
  await page.locator(".value", { hasText: /Even|ahead/ }).waitFor();

  await button(page, "Undo").click();
  await shows(page, "g1, empty");
  await place(page, "x").click();
  await page.locator('[aria-label$="black man"]').waitFor();
  await button(page, "Reset").click();
  await submit(page, "Start again");
  await status(page, "The computer has left");
  await button(page, "Bring it back").click();
  await status(page, "Your turn");

  await button(page, "Players").click();
  await page.getByRole("group", { name: "Player 2" }).getByLabel("Me", { exact: true }).check();
  await submit(page, "Change");
  await status(page, "Player 1 is to move");
});

scene("Lasker Morris is typed in coordinates, which a setting turns into letters", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "morris", variant: "lasker", seats: ["open", "me"] });
  const page = await visit(`/m/${match}`);
  await button(page, "Take the seat").click();
  await giveName(page, "ada");
  await status(page, "Your turn");
  await page.keyboard.type("d6");
  await status(page, "Last move: put d6.");
  await bob.play(match, "put n");
  await status(page, "Put a man, or move one.");
  // A slip with a man chosen puts none.
  await page.keyboard.type("d6a1d6d5");
  await status(page, "Last move: move d6 d5.");
  await shows(page, "a1, empty");

  await button(page, "ada").first().click();
  await choose(page, "a to x");
  await page.keyboard.press("Escape");
  await status(page, "Last move: move e h.");
});

scene("a friend is offered chosen cards and odds, and is given time", async ({ server, visit }) => {
  const page = await visit("/", PHONE);
  await button(page.getByRole("region", { name: "Onitama" }), "Computer").click();
  await choose(page, "Sensei's Path", "A friend", "Player 2", "1+1", "Different clocks");
  await button(page, "Choose the cards").click();
  for (const name of ["fox", "dog", "ox", "kirin", "tiger"]) {
    await page.getByRole("button", { name: new RegExp(`^${name}:`) }).click();
  }
  await submit(page, "Use these 5");
  await submit(page, "Get the link");
  await giveName(page, "ada");
  const bob = await server.bot("bob");
  const match = await matchId(page);
  const { position, clock, rated } = await bob.send({ cmd: "join", match });
  assert.match(position, / 1 dog,fox kirin,ox tiger$/);
  assert.deepEqual([clock, rated], ["10+0/1+1", false]);
  await bob.send({ cmd: "more_time", match });
  await page.getByText("1:15").waitFor();
});

scene("a challenge says that its cards were chosen", async ({ server, visit }) => {
  const page = await visit("/", { ...PHONE, name: "ada" });
  await button(page, "Today's expedition").waitFor();
  const bob = await server.bot("bob");
  const pool = ["tiger", "horse", "mantis", "ox", "dragon"];
  await bob.send({ cmd: "challenge", name: "ada", game: "onitama", variant: "deck", pool });
  await page.locator(".banner", { hasText: "Cards from a chosen pool" }).waitFor();
});
