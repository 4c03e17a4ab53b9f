// The service worker. It shows what the server pushes, also with the page closed, and has no part in loading the page.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());

// Safari ends a subscription whose pushes show nothing, so it is the server that holds back while the page is in view.
worker.addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data?.json() ?? {};
  const options = { body, tag, renotify: Boolean(tag), icon: "/icon-192.png", data: path };
  event.waitUntil(worker.registration.showNotification(title ?? "Parlor", options));
});

/** A page that is open goes there by itself, and so keeps its connection. @param {string} path */
async function show(path) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => new URL(url).pathname === path) ?? pages[0];
  if (!page) return worker.clients.openWindow(path);
  page.postMessage(path);
  return page.focus();
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data ?? "/"));
});
