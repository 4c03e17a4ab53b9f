// On a phone, one screen holds the game, and nothing on it moves.

import assert from "node:assert/strict";
import { PHONE, aim, button, choose, place, status, tap } from "./browser.js";
import { scene } from "./scene.js";

/** Fails if any of these has words that do not fit in it. @param {import("playwright-core").Locator} parts */
async function assertFits(parts) {
  await parts.first().waitFor();
  const cut = await parts.evaluateAll((all) =>
    all
      .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
      .map((it) => it.textContent),
  );
  assert.deepEqual(cut, []);
}

scene("a challenge can be read on a phone, by its receiver and its sender", async ({ server, visit }) => {
  const page = await visit("/", { ...PHONE, name: "ada" });
  await assertFits(page.locator(".tile .button"));
  const name = "Wolfgang Amadeus Mozart";
  const bob = await server.bot(name);
  const { match } = await bob.send({ cmd: "challenge", name: "ada", game: "onitama", size: 7, clock: "3d" });
  const banner = page.locator(".banner", { hasText: "7×7" });
  assert.ok(((await banner.boundingBox())?.height ?? Infinity) < PHONE.viewport.height / 5);

  await page.goto(`${server.url}/analysis`);
  await page.locator(".board").waitFor();
  await assertFits(banner.locator("p"));

  await bob.send({ cmd: "abort", match });
  await page.goto(server.url);
  await tap(button(page, `Challenge ${name}`));
  await choose(page, "Days", "Player 2");
  await tap(button(page.getByRole("dialog"), "Challenge"));
  await page.locator(".player", { hasText: name }).waitFor();
  await page.goto(server.url);
  await page
    .locator(".row", { hasText: `${name} v ada` })
    .getByText(`Waiting for ${name}`)
    .waitFor();

  await tap(button(page.getByRole("region", { name: "Morris" }), "Computer"));
  assert.ok(await page.getByRole("radio", { name: "None" }).isChecked());
});

scene("the prompt of a game over days fits beside the offer of notifications", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "morris", clock: "3d" });
  const page = await visit(`/m/${match}`, { ...PHONE, name: "ada" });
  await tap(button(page, "Take the seat"));
  await button(page, "Notify me").waitFor();
  await assertFits(page.locator(".status > :first-child"));
});

for (const [game, first, second] of [
  ["morris", "put a", "b"],
  ["onitama", "crab b5 b4", "card:mantis d1 c2"],
]) {
  scene(`${game} stays in one place, with all its controls in view, whatever comes`, async ({ server, visit }) => {
    const bob = await server.bot("Wolfgang Amadeus Mozart");
    const { match } = await bob.send({ cmd: "create", game, clock: "15+10" });
    const page = await visit(`/m/${match}`, { ...PHONE, name: "ada" });
    await aim(button(page, "Take the seat"));
    const box = await page.locator(".board").boundingBox();
    /** @param {string} text What the screen says at this moment. */
    const check = async (text) => {
      await page.getByText(text).first().waitFor();
      assert.deepEqual(await page.locator(".board").boundingBox(), box, text);
      const hidden = await page
        .locator(".clock, .player .rating, .board, .status h2, .status .button, .main button, .steps button")
        .evaluateAll((parts) =>
          parts.flatMap((part) => {
            const { x, y, width, height } = part.getBoundingClientRect();
            const isSeen = (/** @type {number} */ at) => {
              const top = document.elementFromPoint(x + width / 2, at);
              return part.contains(top) || top?.matches(".table");
            };
            return isSeen(y + 1) && isSeen(y + height - 1) ? [] : `${part.className} ${part.textContent}`;
          }),
        );
      assert.deepEqual(hidden, [], text);
    };

    await tap(button(page, "Take the seat"));
    await check("Mozart is to move");
    await bob.play(match, first);
    await check("Your turn");
    for (const id of second.split(" ")) await tap(place(page, id));
    await check("Mozart is to move");
    await bob.send({ cmd: "chat", match, text: "Are you there?" });
    await page.locator(".banner", { hasText: "Are you there?" }).waitFor();
    await check("Are you there?");
    await (await server.bot("cleo")).send({ cmd: "challenge", name: "ada", game: "onitama", size: 7 });
    await check("challenges you");
    await tap(button(page, "Previous move"));
    await bob.send({ cmd: "draw", match });
    await check("a draw");
    await tap(button(page, "Back to the game"));
    await bob.send({ cmd: "resign", match });
    await bob.send({ cmd: "rematch", match });
    await check("a rematch");
    await status(page, "You win!");
    await server.kill();
    await check("Connection lost");
    await server.start();
    await page.getByText("Connection lost").waitFor({ state: "detached" });
    await check("You win!");
  });
}

scene("a phone has the tabs in one row, with the current one in view", async ({ visit }) => {
  for (const path of ["/leaderboard/daily/expedition", "/rules/tribe/expedition"]) {
    const page = await visit(path, PHONE);
    await assertFits(page.locator(".tabs a"));
    const [row, tab] = await Promise.all(
      [".tabs", ".tabs [aria-current]"].map((selector) => page.locator(selector).boundingBox()),
    );
    assert.ok(row && tab && row.height < 2 * tab.height && tab.x >= 0 && tab.x + tab.width <= 360);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});
