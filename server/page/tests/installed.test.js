// The page as an app: its manifest, its notifications, and a name that outlasts the browser's storage.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAN_NAME, PHONE, SHARED_NAME, button, logIn, submit, tap } from "./browser.js";
import { pushService } from "./outside.js";
import { Server } from "./programs.js";
import { PATIENCE, scene } from "./scene.js";

/** @import { Page } from "playwright-core" */

const OWN_SERVICE = ["--push-network", "127.0.0.1"];

/** Runs in the page. A real subscription would be made at the browser's maker. @param {Record<string, string>} given */
function subscribeLocally({ endpoint, ...keys }) {
  const subscription = { options: {}, toJSON: () => ({ endpoint, keys }), unsubscribe: async () => true };
  const subscribe = async (/** @type {{ applicationServerKey: Uint8Array }} */ { applicationServerKey }) => {
    Reflect.set(window, "serverKey", [...applicationServerKey]);
    return subscription;
  };
  Object.assign(PushManager.prototype, { subscribe, getSubscription: async () => null });
}

/** @param {Page} page */
async function openNotifications(page) {
  await tap(page.locator(".account"));
  await tap(button(page, "Notifications"));
}

scene("a name outlasts the deletion of the page's storage, except on a shared host", async ({ server, visit }) => {
  for (const [host, name, afterwards] of [
    [LAN_NAME, "Åsa & co", "Åsa & co"],
    [SHARED_NAME, "bob", "Choose a name"],
  ]) {
    const origin = `https://${server.address.replace("127.0.0.1", host)}`;
    for (const scheme of host === LAN_NAME ? ["http", "https"] : ["https"]) {
      const own = `${name} ${scheme}`;
      const page = await visit("/", { name: own, origin: origin.replace("https", scheme), ignoreHTTPSErrors: true });
      const saved = () => page.waitForFunction(() => localStorage.getItem("parlor.cookie"));
      // A browser that came before there was a cookie gets one too.
      await saved();
      await page.context().clearCookies();
      await page.evaluate(() => localStorage.removeItem("parlor.cookie"));
      await page.reload();
      await saved();
      assert.equal((await page.context().cookies()).length, host === LAN_NAME ? 1 : 0);
      assert.equal(await page.evaluate(() => document.cookie), "");

      await page.evaluate(() => localStorage.clear());
      await page.reload();
      await page.getByRole("region", { name: "Morris" }).waitFor();
      assert.equal(await page.locator(".account").textContent(), afterwards === name ? own : afterwards);
    }
  }
});

scene("a cookie that could not be read is not overwritten by a name that is typed", async ({ server, visit }) => {
  const page = await visit("/", { name: "ada", origin: `http://${server.address.replace("127.0.0.1", LAN_NAME)}` });
  await page.waitForFunction(() => localStorage.getItem("parlor.cookie"));
  const account = page.locator(".account");
  const arriveWithNothing = async () => {
    await page.route("**/login", (route) => (route.request().method() === "GET" ? route.abort() : route.continue()));
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await page.getByRole("region", { name: "Morris" }).waitFor();
  };

  // The cookie is asked for again when a name is typed.
  await arriveWithNothing();
  await page.unroute("**/login");
  await logIn(page, "ada");
  await page.waitForFunction(() => localStorage.getItem("parlor.cookie"));

  // While it stays unread, it stays as it is.
  await arriveWithNothing();
  await logIn(page, "bob");
  await page.unroute("**/login");
  await Promise.all([page.waitForResponse("**/login"), page.reload()]);
  await account.getByText("bob").waitFor();
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.getByRole("region", { name: "Morris" }).waitFor();
  assert.equal(await account.textContent(), "ada");
});

scene(
  "Chromium finds nothing in the manifest or the icons that keeps the page from being installed",
  async ({ visit }) => {
    const page = await visit("/");
    const tools = await page.context().newCDPSession(page);
    assert.deepEqual((await tools.send("Page.getAppManifest")).errors, []);
    const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
  },
);

scene(
  "a challenge reaches a page that is closed, and the service worker shows it",
  async ({ t, server, visit }) => {
    const service = await pushService(t);
    const page = await visit("/", { ...PHONE, name: "ada", permissions: ["notifications"] });
    await page.addInitScript(subscribeLocally, service.subscription);
    await page.reload();
    await openNotifications(page);
    await submit(page, "Turn on");
    await page.getByText("Notifications are on.").waitFor();
    const serverKey = Buffer.from(await page.evaluate(() => Reflect.get(window, "serverKey"))).toString("base64url");

    // Nothing is sent of the first, since the page is in view.
    await (await server.bot("cy")).send({ cmd: "challenge", name: "ada", game: "morris" });
    await button(page, "Accept").first().waitFor();
    await page.goto(`${server.url}/icon.svg`);
    await server.kill();
    await server.start();
    const { match } = await (await server.bot("<b>bob")).send({ cmd: "challenge", name: "ada", game: "onitama" });
    const { message, key } = await service.next();
    const expected = { title: "<b>bob challenges you", body: "Onitama", path: `/m/${match}`, tag: "from <b>bob" };
    assert.deepEqual([message, key], [expected, serverKey]);

    const tools = await page.context().newCDPSession(page);
    const registered = new Promise((resolve) =>
      tools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [one] }) => one && resolve(one)),
    );
    await tools.send("ServiceWorker.enable");
    const { registrationId } = await registered;
    // Asking Chromium for its notifications while one is being shown can lose it, so the worker says what it has shown.
    const worker = page.context().serviceWorkers()[0] ?? (await page.context().waitForEvent("serviceworker"));
    await worker.evaluate(() => {
      const registration = /** @type {ServiceWorkerRegistration} */ (Reflect.get(self, "registration"));
      const show = registration.showNotification.bind(registration);
      const shown = new Promise((resolve, reject) => {
        registration.showNotification = (title, options = {}) =>
          show(title, options).then(
            () => resolve({ title, body: options.body, path: options.data, tag: options.tag }),
            reject,
          );
      });
      Reflect.set(self, "shown", shown);
    });
    const data = JSON.stringify(message);
    await tools.send("ServiceWorker.deliverPushMessage", { origin: server.url, registrationId, data });
    const shown = await worker.evaluate(() => Reflect.get(self, "shown"));
    assert.deepEqual(shown, expected);
  },
  OWN_SERVICE,
);

scene("on plain HTTP, the page says why there are no notifications", async ({ server, visit }) => {
  const page = await visit("/", { ...PHONE, name: "ada", origin: server.url.replace("127.0.0.1", LAN_NAME) });
  await openNotifications(page);
  await page.getByText("only on a link that begins with https").waitFor();
  assert.equal(await button(page, "Turn on").count(), 0);
});

test(
  "a round and a turn of days are pushed, until the service says that the subscription is gone",
  PATIENCE,
  async (t) => {
    const [service, server] = [await pushService(t), await new Server(OWN_SERVICE).start()];
    t.after(() => server.close());
    const [ada, bob] = [await server.bot("ada"), await server.bot("bob")];
    await ada.send({ cmd: "notifications_on", ...service.subscription, site: "https://club.example/m/k7qm" });

    const { tournament } = await bob.send({
      cmd: "tournament_open",
      format: "swiss",
      game: "morris",
      title: "Spring",
      players: 2,
    });
    for (const player of [ada, bob]) await player.send({ cmd: "tournament_enter", tournament });
    const { message, sub } = await service.next();
    assert.deepEqual([message.title, message.body], ["Round 1 has begun", "Spring: Six Men's Morris"]);
    assert.equal(sub, "https://club.example");

    const { match } = await bob.send({ cmd: "create", game: "morris", clock: "3d" });
    await ada.send({ cmd: "join", match });
    service.status = 410;
    await bob.play(match, "put a");
    const path = `/m/${match}`;
    const turn = { title: "Your turn", body: "Six Men's Morris against bob", path, tag: path };
    assert.deepEqual((await service.next()).message, turn);
    while ((await ada.send({ cmd: "notifications" })).endpoint !== null);
  },
);

test("a subscription that is malformed, or is not at a public address, is refused", PATIENCE, async (t) => {
  const [{ subscription }, server] = [await pushService(t), await new Server().start()];
  t.after(() => server.close());
  const ada = await server.bot("ada");
  for (const [change, cause] of /** @type {const} */ ([
    [{}, /only to public addresses/],
    [{ endpoint: subscription.endpoint.replace("https", "http") }, /an https link/],
    [{ endpoint: subscription.endpoint + "a".repeat(2048) }, /at most 2048 bytes/],
    [{ p256dh: subscription.auth }, /P-256 public key/],
    [{ auth: "!" }, /16 bytes/],
  ])) {
    await assert.rejects(ada.send({ cmd: "notifications_on", ...subscription, ...change }), cause);
  }
});
