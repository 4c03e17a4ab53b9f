// Links that drop and servers that restart.

import assert from "node:assert/strict";
import { button, matchId, place, play, shows, status, submit } from "./browser.js";
import { Relay } from "./programs.js";
import { MORRIS_GAME, scene } from "./scene.js";

scene("a game goes on across a restart, with a move made while the server was down", async ({ server, visit }) => {
  const ada = await visit("/", { name: "ada" });
  await button(ada.getByRole("region", { name: "Morris" }), "A friend").click();
  await ada.getByRole("radio", { name: "Player 1" }).check();
  await button(ada, "Get the link").click();
  await status(ada, "Waiting for an opponent");
  const bob = await visit(new URL(ada.url()).pathname, { name: "bob" });
  await button(bob, "Take the seat").click();

  let mover = bob;
  for (const move of MORRIS_GAME) {
    if (!move.startsWith("remove")) mover = mover === ada ? bob : ada;
    await status(mover, "Your turn");
    if (move !== "put g") {
      await play(mover, move);
      continue;
    }
    await server.kill();
    await ada.getByText("Connection lost. Reconnecting…").waitFor();
    await place(ada, "g").click();
    await status(ada, "Your move is waiting to be sent");
    await server.start();
    await shows(bob, "g, white man");
  }
  await status(ada, "You win!");
  await status(bob, "ada wins");
});

for (const lost of /** @type {const} */ (["commands", "events"])) {
  scene(`a move is played once when the link has lost its ${lost} in silence`, async ({ server, visit }) => {
    const relay = await new Relay().start(server);
    try {
      // In a game for one, a step that was sent twice would be legal twice.
      const page = await visit("/", { name: "ada", origin: relay.url });
      await button(page, "Set out").click();
      await page.getByRole("radio", { name: "Merchant" }).check();
      await button(page.getByRole("dialog"), "Set out").click();
      await status(page, "Choose a place");
      relay.losing = lost;
      await page.keyboard.press("s");
      await status(page, "Your move is waiting to be sent");
      await page.getByText("Connection lost. Reconnecting…").waitFor();
      relay.cut();
      await page.getByRole("img", { name: "The soldier is at row 2, column 1." }).waitFor();
      await page.keyboard.press("d");
      await status(page, "Last move: right.");

      const match = page.url().split("/").at(-1);
      const { actions } = await (await server.bot("bob")).send({ cmd: "watch", match });
      assert.deepEqual(actions, ["down", "right"]);
    } finally {
      relay.close();
    }
  });
}

scene("back, forward and reload keep the screen and the name", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "morris" });
  const page = await visit("/", { name: "ada" });
  await button(page.getByRole("listitem").filter({ hasText: "Six Men's Morris" }), "Play").click();
  await status(page, "bob is to move");
  await bob.play(match, "put e");

  await page.goBack();
  await page.getByRole("heading", { name: "Your games" }).waitFor();
  await page.goForward();
  await shows(page, "e, white man");
  await page.reload();
  await play(page, "put a");

  await page.goto(`${server.url}/m/zzzz`);
  await page.getByRole("heading", { name: "There is no such match" }).waitFor();
});

scene("a search outlasts a reload, and ends for good when another game begins", async ({ server, visit }) => {
  const page = await visit("/", { name: "ada" });
  await button(page.getByRole("region", { name: "Morris" }), "Anyone").click();
  await submit(page, "Find an opponent");
  const search = page.getByText("Looking for an opponent…");
  await search.waitFor();
  await page.reload();
  await search.waitFor();
  const watcher = await visit("/");
  await watcher.getByText("Quick match").waitFor();

  const bob = await server.bot("bob");
  await bob.send({ cmd: "challenge", name: "ada", game: "onitama", clock: "15+10" });
  await button(page, "Accept").click();
  await matchId(page);
  assert.equal(await search.count(), 0);
  await page.reload();
  await shows(page, "c5, blue master");
  assert.deepEqual((await bob.send({ cmd: "list" })).seeks, []);
});

scene("an unfinished game is not taken for one that has just begun", async ({ server, visit }) => {
  const page = await visit("/", { name: "ada" });
  await button(page, "Set out").click();
  await submit(page, "Set out");
  await matchId(page);
  // A busy server sends the unfinished matches as late as it may.
  await page.routeWebSocket(/api/, (socket) => {
    /** @type {(string | Buffer)[]} */
    const held = [];
    socket.connectToServer().onMessage((line) => {
      const { event, reply } = JSON.parse(String(line));
      if (["welcome", "games"].includes(event)) return socket.send(line);
      held.push(line);
      if (event === "ready" || reply) for (const late of held.splice(0)) socket.send(late);
    });
  });
  await page.goto(`${server.url}/u/ada`);
  await page.getByText("No finished games yet.").waitFor();
  assert.equal(new URL(page.url()).pathname, "/u/ada");
});

scene("the clocks stand still while the host has stopped", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "morris", clock: "1+0" });
  const ada = await visit(`/m/${match}`, { name: "ada" });
  await button(ada, "Take the seat").click();
  await status(ada, "bob is to move");
  await bob.send({ cmd: "move", match, move: "put a" });
  await status(ada, "Your turn");
  await server.stop();
  await ada.getByText("the host has stopped; your games are saved").waitFor();
  const clocks = () => ada.getByRole("timer").allInnerTexts();
  const before = await clocks();
  await ada.evaluate(() => {
    const later = performance.now() + 120_000;
    performance.now = () => later;
    dispatchEvent(new Event("resize"));
    return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  });
  assert.deepEqual(await clocks(), before);
  await server.start();
  await ada.getByText("the host has stopped").waitFor({ state: "detached" });
});

scene("keys that were meant for another screen are not played in a game that begins", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "morris", seats: ["open", "me"] });
  const ada = await visit(`/m/${match}`, { name: "ada" });
  await button(ada, "Take the seat").click();
  await status(ada, "Your turn");
  await bob.send({ cmd: "seat", match, seat: 2, who: "open" });
  await ada.goto(`${server.url}/analysis?game=morris`);
  await ada.locator(".board").waitFor();
  await ada.keyboard.press("b");
  const typing = { isOn: true };
  const typed = (async () => {
    while (typing.isOn) await ada.keyboard.press("b");
  })();
  await bob.send({ cmd: "join", match });
  await status(ada, "Your turn");
  typing.isOn = false;
  await typed;
  await ada.keyboard.type("b\nc");
  await status(ada, "Last move: put c");
});

scene("the rest of a line is not played when its writer is muted", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "morris" });
  const ada = await visit(`/m/${match}`, { name: "ada" });
  await button(ada, "Take the seat").click();
  await status(ada, "bob is to move");
  await bob.send({ cmd: "move", match, move: "put a" });
  await status(ada, "Your turn");
  await ada.getByLabel("Message", { exact: true }).click();
  const typing = { isOn: true };
  const typed = (async () => {
    while (typing.isOn) await ada.keyboard.press("b");
  })();
  await server.admin("mute", "ada");
  await ada.getByText("You cannot chat").waitFor();
  typing.isOn = false;
  await typed;
  await ada.keyboard.type("b\nc");
  await status(ada, "Last move: put c");
});
