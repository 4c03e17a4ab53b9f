// Web Push: this browser's subscription, and the server's copy of it. worker.js shows what arrives.

import { redraw } from "../dom.js";
import { Refusal } from "../net/socket.js";
import { recall, remember } from "../storage.js";

/** @param {string} message */
const refusal = (message) => new Refusal({ code: "not_allowed", message });

/** @param {string} base64url */
const bytes = (base64url) =>
  Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));

const isInView = () => !document.hidden && document.hasFocus();

/** The browser's subscription to the server with this key. @param {Uint8Array<ArrayBuffer>} key */
async function subscription(key) {
  await navigator.serviceWorker.register("/worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  const oldKey = old?.options.applicationServerKey;
  if (old && oldKey && String(new Uint8Array(oldKey)) === String(key)) return old;
  // The server at this address has other data now.
  await old?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

export class Notifications {
  /** The server has this browser's subscription, for the present name. */
  isOn = false;
  #link;

  /** @param {import("../net/link.js").Link} link */
  constructor(link) {
    this.#link = link;
    for (const change of ["focus", "blur", "visibilitychange"]) addEventListener(change, () => this.#noteView());
  }

  get isWanted() {
    return recall("notified") !== null && recall("notified") === recall("name");
  }

  /** Why they cannot be turned on here, and what to do then. */
  get obstacle() {
    if (!isSecureContext) return "A browser allows notifications only on a link that begins with https.";
    if (!("PushManager" in window && "Notification" in window && "serviceWorker" in navigator)) {
      return "This browser has no notifications here. On an iPhone or iPad, choose Share and then “Add to Home Screen”, and open Parlor from there.";
    }
    if (Notification.permission === "denied") return "They are blocked in the browser's settings for this site.";
    return null;
  }

  /** After each login. A push service may end a subscription at any time, and then a new one is made. */
  async resume() {
    this.isOn = false;
    if (!this.isWanted || this.obstacle || Notification.permission !== "granted") return;
    // It stays off, as the visitor can see, and is tried again with the next login.
    await this.#subscribe().catch(() => {});
  }

  /** It must be called by a tap. Rejects with a Refusal. */
  async turnOn() {
    if ((await Notification.requestPermission()) !== "granted") throw refusal("the browser has not allowed them");
    await this.#subscribe();
    remember("notified", recall("name"));
  }

  async turnOff() {
    await this.#link.request({ cmd: "notifications_off" });
    remember("notified", null);
    this.isOn = false;
    const registration = await navigator.serviceWorker.getRegistration();
    await (await registration?.pushManager.getSubscription())?.unsubscribe();
  }

  async #subscribe() {
    const known = await this.#link.fetch("notifications", { cmd: "notifications", in_view: isInView() });
    const made = await subscription(bytes(known.key)).catch((error) => {
      const isCertificate = error.name === "SecurityError";
      const why = isCertificate ? "it does not trust this server's certificate" : error.message;
      throw refusal(`the browser cannot set them up: ${why}`);
    });
    const { endpoint = "", keys: { p256dh, auth } = {} } = made.toJSON();
    if (endpoint !== known.endpoint) {
      await this.#link.request({ cmd: "notifications_on", endpoint, p256dh, auth, site: location.origin });
    }
    this.isOn = true;
    this.#noteView();
    redraw();
  }

  /** Whoever looks at the page is sent none, and has no use for those that are shown. */
  async #noteView() {
    if (!this.isOn) return;
    this.#link.send({ cmd: "notifications", in_view: isInView() });
    if (!isInView()) return;
    const registration = await navigator.serviceWorker.getRegistration();
    for (const shown of (await registration?.getNotifications()) ?? []) shown.close();
  }
}
