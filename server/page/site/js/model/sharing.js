// The links that bring someone else to this server, and their QR codes.

import { redraw } from "../dom.js";
import { invitationFragment } from "../invitation.js";

const isLoopback = () => ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

export class Sharing {
  /** The server's own invitations, from its `welcome`. @type {string[]} */
  links = [];
  /** What to say beside the first, if a browser will warn of it. @type {string | undefined} */
  warning;
  /** Where the host says that the world reaches it. @type {string | undefined} */
  publicUrl;
  /** The rows of each QR code that was asked for. @type {Map<string, string[]>} */
  #codes = new Map();
  #link;

  /** @param {import("../net/link.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** This server's address, in a form that works on another device. */
  get origin() {
    return new URL(this.publicUrl || (isLoopback() && this.links[0]) || location.origin).origin;
  }

  /** An invitation, with the key and password of the server's own links if it has told any. */
  linkTo(path = "/") {
    return this.origin + path + (this.links[0] ? new URL(this.links[0]).hash : invitationFragment());
  }

  /** What to say beside this link, if a browser will warn of it. @param {string} link */
  warningFor(link) {
    return this.warning && new URL(link).origin === new URL(this.links[0]).origin ? this.warning : null;
  }

  /** Empty until the server has made it. @param {string} text */
  qrRows(text) {
    if (!this.#codes.has(text) && this.#link.isUp) this.#fetchCode(text);
    return this.#codes.get(text) ?? [];
  }

  /** @param {string} text */
  async #fetchCode(text) {
    this.#codes.set(text, []);
    try {
      this.#codes.set(text, (await this.#link.fetch("qr", { cmd: "qr", text })).rows);
      redraw();
    } catch {
      if (!this.#link.isUp) this.#codes.delete(text);
    }
  }
}
