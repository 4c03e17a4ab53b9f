// Keeping order, and privacy.

import assert from "node:assert/strict";
import { PHONE, button, downloaded, giveName, play, status, submit } from "./browser.js";
import { scene } from "./scene.js";

scene(
  "a rude pupil is blocked, reported, muted with no way round by a new name, and renamed",
  async ({ server, visit }) => {
    const ada = await server.bot("ada");
    const { match } = await ada.send({ cmd: "create", game: "morris", seats: ["open", "me"] });
    const eve = await visit(`/m/${match}`, { name: "eve" });
    await button(eve, "Take the seat").click();
    await status(eve, "Your turn");
    const bob = await visit(`/m/${match}`, { name: "bob", ...PHONE });
    await eve.getByLabel("Message", { exact: true }).fill("<b>you stink</b>");
    await button(eve, "Send").click();
    const insult = bob.getByRole("log").getByText("<b>you stink</b>");
    await insult.waitFor();

    await button(bob, "Report or block").click();
    await button(bob, "Block eve").click();
    await insult.waitFor({ state: "detached" });
    await bob.getByLabel("What is wrong?").fill("rude");
    await submit(bob, "Report the match");

    const teacher = await visit("/moderation", { name: "teacher", ...PHONE });
    await teacher.getByText("This is for the server's moderators").waitFor();
    await server.admin("grant", "teacher");
    await teacher
      .getByRole("listitem")
      .filter({ hasText: /eve.*127\.0\.0\.1/ })
      .waitFor();
    await teacher.locator(".account", { hasText: "1 report" }).waitFor();
    await teacher.getByRole("link", { name: "Read" }).click();
    await teacher.getByText("<b>you stink</b>").waitFor();
    await button(teacher, "Moderate eve").click();
    await button(teacher, "Mute").click();
    await eve.getByText("You cannot chat").waitFor();

    await button(teacher, "Moderate eve").click();
    await button(teacher, "Rename").click();
    await teacher.getByLabel("New name").fill("Evelyn");
    await teacher.getByLabel("New name").press("Enter");
    await eve.locator(".account", { hasText: "Evelyn" }).waitFor();
    await play(eve, "put a");
    await button(teacher, "Moderate Evelyn").waitFor();
    await button(teacher, "Dismiss the reports").click();
    await button(teacher, "Lift: evelyn, Muted").waitFor();

    await eve.locator(".account").click();
    await button(eve, "Use another name").click();
    await eve.getByLabel("Your name").fill("insult");
    await submit(eve, "Continue");
    await eve.getByRole("alert").getByText("This device is muted").waitFor();
    await button(teacher, "Lift: evelyn, Muted").click();
    await teacher.getByText("Nobody is muted or banned.").waitFor();
    await giveName(eve, "Evie");
    await server.admin("mute", "Evelyn");
    await eve.getByText("You cannot chat").waitFor();
    await teacher.getByText("Muted · On the device of Evelyn").waitFor();
  },
);

scene("a visitor downloads their data and erases themselves, and the page forgets them", async ({ server, visit }) => {
  const ada = await visit("/", { name: "ada" });
  await ada.locator(".account").click();
  await button(ada, "Privacy").click();
  assert.match(await downloaded(ada, "Download my data"), /^\{"kind":"person","person":"ada"/);
  await button(ada, "Erase me from this server").click();
  await ada.getByLabel("type your name").fill("bob");
  await button(ada, "Erase for good").click();
  await ada.getByRole("alert").getByText("give your own name").waitFor();
  await ada.getByLabel("type your name").fill("ada");
  await button(ada, "Erase for good").click();
  await ada.getByText("Your name has been erased").waitFor();
  await ada.reload();
  await button(ada, "Choose a name").waitFor();

  const bob = await visit("/", { name: "bob" });
  await bob.goto("about:blank");
  await server.admin("erase", "bob");
  await bob.goto(server.url);
  await button(bob, "Continue without a name").click();
  await button(bob, "Choose a name").waitFor();
  assert.equal(String(await server.admin("names")).trim(), "");
});

scene("a moderator is offered no order about another", async ({ server, visit }) => {
  const [ada] = await Promise.all(["ada", "bob"].map((name) => visit("/u/bob", { name })));
  for (const name of ["ada", "bob"]) await server.admin("grant", name);
  await ada.reload();
  await button(ada, "Moderate").click();
  await ada.getByText("Only the server's owner").waitFor();
  assert.equal(await button(ada, "Kick").count(), 0);
});
