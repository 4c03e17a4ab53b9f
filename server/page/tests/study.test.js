// The analysis board, review, puzzles, import and lessons.

import assert from "node:assert/strict";
import { PHONE, button, choose, downloaded, giveName, pick, place, shows, status, submit } from "./browser.js";
import { MORRIS_GAME, scene } from "./scene.js";

scene("the analysis board shows each move's value, branches, and outlasts a reload", async ({ visit }) => {
  const page = await visit("/learn");
  await page.getByRole("region", { name: "Morris" }).getByRole("link", { name: "Analysis" }).click();
  await pick(page, "put a");
  await shows(page, "a, white man");
  await button(page, "Choose a name to see them").click();
  await giveName(page, "ada");
  await page.getByText("Proven.").waitFor();
  assert.equal(await page.locator(".board .worth").count(), 15);
  await status(page, /draw with best play|can win in/);

  await pick(page, "put b");
  await shows(page, "b, black man");
  await button(page, "Previous move").click();
  await pick(page, "put p");
  await shows(page, "p, black man");
  await page.reload();
  await shows(page, "p, black man");
  await button(page.locator(".others"), "b").click();
  await shows(page, "p, empty");
  await button(page.locator(".others"), "p").click();
  await button(page, "Main line").click();
  await status(page, "Player 2 to move");

  await button(page, "Play on").click();
  await submit(page, "Play");
  await status(page, "Your turn");
  await shows(page, "a, white man");
});

scene("a position is set up, and one that is not proper is refused with the cause", async ({ visit }) => {
  const page = await visit("/analysis?game=onitama", { name: "ada" });
  await button(page, "Set up").click();
  const editor = page.getByRole("dialog");
  await button(editor, "Clear the board").click();
  await submit(page, "Analyse");
  await editor.getByRole("alert").filter({ hasText: "master" }).waitFor();

  await place(editor, "c3").click();
  await choose(page, "Player 2's master");
  await place(editor, "c1").click();
  await editor.getByLabel("Player 1's first card").selectOption("tiger");
  await submit(page, "Analyse");
  await shows(page, "c3, blue master, win in 1");
  await place(page, "c3").click();
  await shows(page, "c1, red master, red temple, playable, win in 1");
  await place(page, "c1").click();
  await status(page, "captured the master");
});

scene("a review marks a mistake, checks a second try, and goes on after a restart", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "morris", seats: ["me", "me"] });
  await bob.play(match, ...MORRIS_GAME);
  const page = await visit(`/m/${match}`, { name: "ada" });
  await page.getByRole("link", { name: "Review" }).click();
  await page.locator(".graph").waitFor();
  await server.kill();
  await server.start();
  await page.getByRole("heading", { name: "Review", exact: true }).waitFor();
  assert.equal(await page.getByText(/^\d+% accurate$/).count(), 2);

  await page.locator(".graph").click({ position: { x: 1, y: 20 } });
  await shows(page, "a, empty");
  await page.keyboard.press("]");
  await status(page, /(Blunder|Mistake|Inaccuracy): \w.*Better was/);
  const [, played, better] = (await page.getByRole("status").innerText()).match(/: (\w)\s+Better was (\w) /) ?? [];
  assert.equal(await page.locator(".advised").count(), 1);

  await button(page, "Try again").click();
  assert.equal(await page.locator(".advised").count(), 0);
  await place(page, played).click();
  await status(page, "Try another.");
  await place(page, better).click();
  await status(page, `Good move: ${better}`);
});

scene("a review is of the game as it stands, and takes in further moves", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { match } = await bob.send({ cmd: "create", game: "morris", variant: "six", seats: ["me", "me"] });
  await bob.play(match, "put a", "put b");
  const page = await visit("/", { name: "ada" });
  const reviewed = page.getByRole("heading", { name: "Review", exact: true });
  await page.goto(`${server.url}/analysis?match=${match}&review`);
  await reviewed.waitFor();

  await bob.send({ cmd: "reset", match });
  await bob.play(match, "put p", "put o");
  await page.reload();
  await reviewed.waitFor();
  assert.deepEqual(await page.locator(".moves button").evaluateAll((all) => all.map((one) => one.textContent?.[0])), [
    "p",
    "o",
  ]);

  for (const move of ["put j", "put a"]) {
    await page.locator(".board.playable").waitFor();
    await pick(page, move);
    await page.locator(".moves button[aria-current]", { hasText: move.slice(-1) }).waitFor();
  }
  // The graph has a point for each position that has been judged.
  await page.waitForFunction(
    () => document.querySelector(".graph .area")?.getAttribute("d")?.match(/L/g)?.length === 5,
  );
  await reviewed.waitFor();
});

scene("going back finds each game that was pasted, and a man that is set up leaves the hand", async ({ visit }) => {
  const page = await visit("/learn");
  for (const text of ["1. d6 f4", "1. d6 b4"]) {
    await button(page, "Import").click();
    await page.getByLabel("Paste a game").fill(text);
    await submit(page, "Open");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await shows(page, "d6, white man");
  }
  const second = await page.locator(".moves").innerText();
  await button(page, "Set up").click();
  const inHand = page.getByLabel("Player 1's men in hand");
  await place(page.getByRole("dialog"), "a").click();
  assert.equal(await inHand.inputValue(), "7");
  await submit(page, "Analyse");
  await page.getByText("7 in hand").waitFor();

  await page.goBack();
  await shows(page, "a7, empty");
  assert.equal(await page.locator(".moves").innerText(), second);
  await page.goBack();
  await page.locator(".moves", { hasText: "f4" }).waitFor();
  await shows(page, "d6, white man");
});

scene("the analysis that release 0.1 kept still opens", async ({ server, visit }) => {
  const bob = await server.bot("bob");
  const { plies } = await bob.send({ cmd: "line", game: "morris", variant: "six", moves: ["put c"] });
  const nodes = [
    { ...plies[0], parent: -1, children: [1] },
    { ...plies[1], parent: 0, children: [] },
  ];
  const terms = { game: "morris", variant: "six" };
  const study = { terms, players: [null, null], source: null, tree: { nodes, at: 1 }, isReviewed: false };
  const page = await visit("/");
  await page.evaluate((kept) => localStorage.setItem("parlor.study", kept), `?game=morris\n${JSON.stringify(study)}`);
  await page.goto(`${server.url}/analysis?game=morris`);
  await shows(page, "c, white man");
});

scene("a puzzle is failed, opened in a second tab, solved and rated", async ({ server, visit }) => {
  const page = await visit("/puzzles", PHONE);
  await button(page, "Start").click();
  await giveName(page, "ada");
  await status(page, /wins in \d turns/);

  // Another player asks the server for the same puzzle's solution.
  const puzzle = new URL(page.url()).searchParams.get("id");
  const bob = await server.bot("bob");
  const { legal, seat, view } = await bob.send({ cmd: "puzzle", puzzle });
  const { plies } = await bob.send({ cmd: "puzzle_solution", puzzle });
  await bob.send({ cmd: "puzzle", puzzle });
  let wrong = "";
  for (const move of legal.filter((/** @type {string} */ move) => move !== plies[0].action)) {
    if (!(await bob.send({ cmd: "puzzle_move", puzzle, move })).also_wins) wrong ||= move;
    if (wrong) break;
  }
  await pick(page, wrong);
  await status(page, "Not that one");
  await page.locator(".near .rating.bad").waitFor();
  await status(page, "is met by");
  await button(page, "Try again").click();
  await button(page, "Hint").click();
  await status(page, /Move the man on|Play \w/);

  for (const [index, { action }] of plies.entries()) {
    if ((plies[index - 1]?.view ?? view).turn !== seat) continue;
    await page.locator(".board.playable").waitFor();
    await pick(page, action);
    await page.locator(".moves li button").nth(index).waitFor();
    if (index > 0) continue;
    const secondTab = await page.context().newPage();
    await secondTab.goto(page.url());
    await status(secondTab, /wins in \d turns/);
    await secondTab.close();
  }
  await status(page, "Solved!");
  await button(page, "Next puzzle").click();
  await status(page, /wins in \d turns/);
  const second = new URL(page.url()).searchParams.get("id");
  assert.notEqual(second, puzzle);
  await button(page, "Skip").click();
  await page.waitForURL(({ searchParams }) => ![null, second].includes(searchParams.get("id")));
  await button(page, "Solution").click();
  await submit(page, "Show it");
  await status(page, "The solution");
});

scene("a slower win in a puzzle is said to win, and costs nothing", async ({ visit }) => {
  const position = "..X../...../..Y../...../..... 2 cobra,mantis crane,elephant tiger";
  const page = await visit(`/analysis?${new URLSearchParams({ game: "onitama", variant: "deck", position })}`, {
    name: "ada",
  });
  await button(page, "Play on").click();
  await submit(page, "Play");
  await status(page, "Your turn");
  await pick(page, "crane c3 b2");
  await page.locator(".moves button").first().waitFor();
  await button(page, "Resign").click();
  await submit(page, "Resign");
  await status(page, "ada resigned");
  await page.goto(new URL("/puzzles/onitama/missed", page.url()).href);
  await status(page, /wins in \d turns/);
  await pick(page, "crane c3 b2");
  await status(page, "That wins too");
  assert.equal(await page.locator(".near .rating").count(), 0);
});

scene("a game is imported as players write it, pasted or from a file, and exported", async ({ visit }) => {
  const page = await visit("/learn");
  await button(page, "Import").click();
  const text = page.getByLabel("Paste a game");
  await text.fill("1. d6 f4\n2. d6 b4");
  await submit(page, "Open");
  await page.getByRole("alert").filter({ hasText: "Line 2" }).waitFor();
  await text.fill("1. d6 ".repeat(10_000));
  await submit(page, "Open");
  await page.getByRole("alert").filter({ hasText: "one game at a time" }).waitFor();

  const buffer = Buffer.from('\ufeff[White "Zoë"]\r\n\r\n1. d6 f4\r\n2. d2 b4\r\n', "utf16le");
  await page.getByLabel("Or open a file").setInputFiles({ name: "game.pgn", mimeType: "text/plain", buffer });
  await page.waitForFunction(() => document.querySelector("textarea")?.value.includes("Zoë"));
  await submit(page, "Open");
  await status(page, "Zoë to move");
  await shows(page, "b4, black man");

  await button(page, "Export").click();
  assert.match(await downloaded(page, "Download them"), /1\. d6 f4\s+2\. d2 b4/);
});

scene("a study is annotated, saved, kept private, shared, copied and deleted", async ({ server, visit }) => {
  const page = await visit("/s", { name: "ada" });
  await button(page, "Import").click();
  await page
    .getByLabel("Paste a game")
    .fill("1. a7 a4 2. d7 b4 3. g7xb4! {Best.} (3. g7xa4 c4 (3... d1?)) 3... c4 1-0");
  await submit(page, "Open");
  await page.getByLabel("Comment on this move").fill("<b>Forced</b> {or so}");
  await button(page, "Dubious").click();
  await button(page, "Share").click();
  await page.getByLabel("Title").fill('The "mill"');
  await submit(page, "Save");
  await page.waitForURL("**/s/*");
  const path = new URL(page.url()).pathname;
  const bob = await visit(path, { name: "bob" });
  await bob.getByRole("heading", { name: "it is not shared" }).waitFor();

  await submit(page, "Share it by a link");
  assert.ok((await page.getByLabel("Link to this study").inputValue()).includes(path));
  await bob.reload();
  await bob.getByText("By ada").waitFor();
  await button(bob, "Export").click();
  const list = await downloaded(bob, "Download them");
  const moves = "3. g7xb4! {Best.} (3. g7xa4 c4 (3... d1?)) 3... c4?! {<b>Forced</b> (or so)}\n1-0\n";
  assert.ok(list.startsWith('[Event "The \\"mill\\""]') && list.endsWith(moves), list);

  await page.goto(`${server.url}/s`);
  await button(page, 'Delete The "mill"').click();
  await submit(page, "Delete");
  await page.getByText("Nothing is saved yet").waitFor();
});

scene(
  "a comment of two lines is saved, and neither another tab nor other boards lose a change",
  async ({ server, visit }) => {
    const page = await visit("/analysis?game=morris", { name: "ada" });
    const comment = page.getByLabel("Comment on this move");
    await pick(page, "put a");
    await page.locator(".moves").getByText("a", { exact: true }).waitFor();
    await comment.fill("one\ntwo");
    for (const point of ["b", "c"]) {
      await pick(page, `put ${point}`);
      await page.locator(".moves").getByText(point, { exact: true }).waitFor();
    }
    await button(page, "Save").click();
    await page.getByLabel("Title").fill("Lines");
    await submit(page, "Save");
    await page.waitForURL("**/s/*");
    const address = page.url();

    const other = await page.context().newPage();
    await other.goto(address);
    await other.locator(".board").waitFor();
    await comment.fill("Not lost.");
    await page.goto(server.url);
    for (const place of Array(13).keys()) {
      await other.goto(`${server.url}/analysis?game=morris&study=${place}`);
      await other.locator(".board").waitFor();
    }
    await page.goto(address);
    await button(page, "Discard changes").waitFor();
    assert.equal(await comment.inputValue(), "Not lost.");
  },
);

scene("a study that was saved elsewhere meanwhile is kept beside a copy with another title", async ({ visit }) => {
  const first = await visit("/analysis?game=morris", { name: "ada" });
  await button(first, "Save").click();
  await first.getByLabel("Title").fill("Mills");
  await submit(first, "Save");
  await first.waitForURL("**/s/*");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await second.getByLabel("Comment on the start").fill("Later");
  await button(second, "Save").click();
  await submit(second, "Save");
  await second.getByText("Saved in your studies.").waitFor();

  await button(first, "Save").click();
  await submit(first, "Save");
  await first.getByText("A new copy keeps both").waitFor();
  await choose(first, "This study");
  assert.equal(await first.getByLabel("Title").inputValue(), "Mills");
  await choose(first, "A new copy");
  await submit(first, "Save");
  await first.getByRole("heading", { name: "Mills (copy)" }).waitFor();
  assert.notEqual(first.url(), second.url());
});

for (const lesson of ["morris", "onitama", "tribe", "tribe/expedition"]) {
  const [game, variant] = lesson.split("/");
  scene(`the ${lesson} lesson is played to its end by a guest, with a wrong try`, async ({ server, visit }) => {
    const { steps } = await (await server.bot("bob")).send({ cmd: "lesson", game, variant });
    const page = await visit(`/learn/${lesson}`);
    /** @param {Api.Action | Api.TribeAction} action */
    const act = (action) => ("key" in action ? page.keyboard.press(action.key) : pick(page, action.move));
    const quiz = steps.findIndex((/** @type {Api.Step} */ { task }) => task === "find");
    for (const [at, { task, move, view, text }] of /** @type {Api.Step[]} */ (steps.slice(0, -1)).entries()) {
      if (task === "wait") continue;
      await page.locator(`progress[value="${at}"]`).waitFor();
      await status(page, text);
      if (task === "read") await button(page, "Continue").click();
      if (at === quiz) {
        await act(view.legal.filter((action) => action.move !== move)[0]);
        await status(page, "Not that one");
      }
      for (const action of view.legal) if (action.move === move) await act(action);
    }
    await button(page, "Play a game").click();
    await page.getByRole("dialog").waitFor();
  });
}
