// Passwords, names, sanctions, and text that tries to be markup.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { LAN_NAME, button, giveName, logIn, scan, status, submit } from "./browser.js";
import { scene } from "./scene.js";

scene(
  "a password is asked of a guest too, and is remembered",
  async ({ visit }) => {
    const page = await visit("/");
    await page.getByLabel("Password").fill("wrong");
    await button(page, "Enter").click();
    await page.getByRole("alert").waitFor();
    assert.equal(await button(page, "Set out").count(), 0);
    await page.getByLabel("Password").fill("open sesame");
    await button(page, "Enter").click();
    await logIn(page, "ada");
    await page.reload();
    await button(page, "Set out").waitFor();
  },
  ["--password", "open sesame"],
);

scene(
  "an invitation carries the password, leaves the address bar, and is passed on",
  async ({ server, visit }) => {
    const fragment = `#k=${"0a".repeat(16)}&p=a%2Bb%20%26%C3%BC`;
    const page = await visit(`/${fragment.replace("%2B", "+")}`, { name: "ada" });
    assert.equal(page.url(), `${server.url}/`);
    const link = await page.getByLabel("Link to this server").inputValue();
    assert.match(link, /\/#k=[0-9a-f]{32,}&p=a%2Bb%20%26%C3%BC$/);
    await button(page, "Show a QR code").click();
    assert.equal(await scan(page), link);

    const asked = await visit("/");
    await asked.getByLabel("Password").waitFor();
    await asked.goto(`${server.url}/${fragment}`);
    await button(asked, "Set out").waitFor();

    await asked.goto(`${server.url}/learn#p=last-year`);
    await button(asked, "Import").waitFor();
    await asked.reload();
    await button(asked, "Import").waitFor();

    await button(page, "Close").click();
    await button(page, "ada").click();
    await button(page, "Add a device").click();
    const { hash } = new URL((await scan(page)) ?? "");
    const phone = await visit(`/${hash}`);
    await submit(phone, "Use the name here");
    await button(phone, "ada").waitFor();
    assert.equal(phone.url(), `${server.url}/`);
  },
  ["--password", "a+b &ü"],
);

scene("a name that is taken is refused, until its owner gives a code, which works once", async ({ visit }) => {
  const first = await visit("/", { name: "ada" });
  const second = await visit("/");
  await button(second, "Choose a name").click();
  await second.getByLabel("Your name").fill("ADA");
  await submit(second, "Continue");
  await second.getByRole("alert").filter({ hasText: "ask the host for a code" }).waitFor();

  await button(first, "ada").click();
  await button(first, "Add a device").click();
  const code = await first.locator(".code").innerText();
  await button(second, "I have a name on another device").click();
  await second.getByLabel("Code", { exact: true }).fill(code);
  await submit(second, "Continue");
  await button(second, "ada").waitFor();
  await second.reload();
  await button(second, "ada").waitFor();

  const third = await visit("/");
  await button(third, "Choose a name").click();
  await button(third, "I have a name on another device").click();
  await third.getByLabel("Code", { exact: true }).fill(code);
  await submit(third, "Continue");
  await third.getByRole("alert").waitFor();
});

scene("a lost device is shut out, and the host's code recovers a name", async ({ server, visit }) => {
  const lost = await visit("/", { name: "ada" });
  await button(lost, "ada").click();
  await button(lost, "Add a device").click();
  const page = await visit(`/#c=${await lost.locator(".code").innerText()}`);
  await submit(page, "Use the name here");
  await button(page, "ada").click();
  await button(page, "Your devices").click();
  await button(page, "Remove").first().click();
  await page.getByRole("dialog", { name: "Remove that device?" }).waitFor();
  await submit(page, "Remove");
  await lost.getByRole("heading", { name: "The server has turned you away" }).waitFor();
  await button(page, "Remove").first().waitFor({ state: "detached" });

  const printed = await server.admin("recover", "ada");
  await page.reload();
  await button(page, "Enter a code").click();
  await page.getByLabel("Code", { exact: true }).fill(printed.split(/\s/)[0]);
  await submit(page, "Continue");
  await button(page, "ada").waitFor();
});

scene("with guests banned, a visitor is asked for a name", async ({ server, visit }) => {
  await server.admin("ban", "guests");
  await button(await visit("/", { name: "ada" }), "Set out").waitFor();
});

scene("an announcement, a mute and a ban reach a browser", async ({ server, visit }) => {
  const { match } = await (await server.bot("bob")).send({ cmd: "create", game: "morris", seats: ["me", "me"] });
  const page = await visit(`/m/${match}`, { name: "ada" });
  await page.getByLabel("Message", { exact: true }).waitFor();
  await server.admin("announce", "Pizza is here");
  await page.getByText("Pizza is here").waitFor();
  await server.admin("mute", "ada");
  await page.getByLabel("Message", { exact: true }).waitFor({ state: "detached" });
  await server.admin("ban", "ada");
  await page.getByRole("heading", { name: "The server has turned you away" }).waitFor();
  await server.admin("unban", "ada");
  await button(page, "Try again").click();
  await status(page, "to move");
});

scene("names, titles and chat made of HTML stay text", async ({ server, visit }) => {
  const name = "<img src=x onerror=f()>";
  const markup = '<script>f()</script><b id="injected">&amp;</b>';
  const bot = await server.bot(name);
  const { match } = await bot.send({ cmd: "create", game: "morris", seats: ["me", "me"] });
  const { tournament } = await bot.send({
    cmd: "tournament_open",
    game: "morris",
    format: "swiss",
    title: "<b id=injected>Cup</b>",
  });
  await bot.send({ cmd: "tournament_enter", tournament });

  const page = await visit(`/m/${match}`);
  await page.getByLabel("Message", { exact: true }).fill(markup);
  await page.keyboard.press("Enter");
  await giveName(page, "<i>a/b?#%</i>");
  await bot.program.until(/"event":"chat".*<script>/);
  await bot.send({ cmd: "chat", match, text: markup });
  await page.getByRole("log").getByText(`${name} ${markup}`).waitFor();
  const injected = page.locator("#injected, main img[src=x], main script, i");
  assert.equal(await injected.count(), 0);

  await page.locator(".account").click();
  await page.getByRole("link", { name: "Profile and games" }).click();
  await page.reload();
  await page.getByRole("heading", { name: "<i>a/b?#%</i>" }).waitFor();
  for (const path of ["/", "/tv", `/t/${tournament}`, `/u/${encodeURIComponent(name)}`]) {
    await page.goto(server.url + path);
    await page.getByText(name).first().waitFor();
    assert.equal(await injected.count(), 0, path);
  }
});

scene("on a LAN's plain HTTP the page says so, and still copies its link", async ({ server, visit }) => {
  const origin = server.url.replace("127.0.0.1", LAN_NAME);
  const page = await visit("/", { name: "ada", origin });
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await page.getByText("This connection is not encrypted").waitFor();
  await button(page, "Copy").click();
  await page.getByText("Copied.").waitFor();
  await page.getByRole("link", { name: "Tournaments" }).click();
  await button(page, "New tournament").click();
  await page.getByLabel("Title").press("ControlOrMeta+V");
  assert.equal((await page.getByLabel("Title").inputValue()).split("#")[0], `${origin}/`);

  await page.goto(origin);
  await page.evaluate(() => (document.execCommand = () => false));
  await button(page, "Copy").click();
  await page.getByText("The browser would not copy it.").waitFor();
});

scene("a page of another site cannot use the API", async ({ server, visit }) => {
  const site = createServer((_, response) => response.end("Another site")).listen(0, "127.0.0.1");
  await once(site, "listening");
  try {
    const { port } = /** @type {import("node:net").AddressInfo} */ (site.address());
    const page = await visit("/", { origin: `http://127.0.0.1:${port}` });
    const refusal = page.waitForEvent("console", (message) => message.text().includes("/api"));
    await page.evaluate((url) => void new WebSocket(url), `ws://${server.address}/api`);
    assert.match((await refusal).text(), /response code: 403/);
  } finally {
    site.close();
    site.closeAllConnections();
  }
});

scene("the page runs no script but its own, and comes from the cache the second time", async ({ visit }) => {
  const page = await visit("/");
  await button(page, "Set out").waitFor();
  await page.reload();
  await button(page, "Set out").waitFor();
  const files = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
  assert.ok(files.some(({ name }) => name.endsWith("/main.js")));
  assert.deepEqual(
    files.filter(({ transferSize }) => transferSize > 0).map(({ name }) => name),
    [],
  );

  page.removeAllListeners("console");
  await assert.rejects(page.addScriptTag({ content: "window.injected = true" }), /Content.Security.Policy/);
});
