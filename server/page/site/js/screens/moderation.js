// Keeping order: the reports, who is online and from where, and the sanctions. With a match, all that was said in it.

import { give, isModerator, openOrders, visitorText } from "../dialogs/orders.js";
import { h } from "../dom.js";
import { go } from "../router.js";
import { askLine, confirm } from "../ui/dialog.js";
import { button, empty, missing, primary, section } from "../ui/widgets.js";
import { dotted, versus } from "../ui/words.js";
import { unlessMissing } from "./shared/missing.js";

/** @import { Session } from "../model/session.js" */

/** The server tells of orders and reports, but not of who comes and goes. */
const REFRESH_MS = 5000;

const refusedView = () => missing("This is for the server's moderators");

/** @param {import("../dom.js").Child} title @param {import("../dom.js").Child} detail @param {import("../dom.js").Children} actions */
const line = (title, detail, ...actions) =>
  h("li.row", h("div", h("strong", title), detail && h("small", detail)), actions);

/** @param {string} title @param {import("../dom.js").Children} lines @param {string} none */
const list = (title, lines, none) => section(title, lines.length > 0 ? h("ul", lines) : empty(none));

/** @param {Api.Report} report @param {import("../dom.js").Child} [action] */
function reportLine({ from, text, time, match }, action) {
  const when = new Date(time * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return line(h("bdi", text || "No reason given"), [h("bdi", from), " · ", dotted(when, `match ${match}`)], action);
}

export class ModerationScreen {
  #session;
  #timer = setInterval(() => this.load(), REFRESH_MS);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  title() {
    return "Moderation";
  }

  load() {
    if (this.#session.moderates) this.#session.link.send({ cmd: "moderation" });
  }

  close() {
    clearInterval(this.#timer);
  }

  /** @param {Api.Visitor} visitor @param {Api.Overview} overview */
  #visitorLine(visitor, { moderators }) {
    const { name, guest } = visitor;
    const label = { "aria-label": `${guest ? "Kick" : "Moderate"} ${name}` };
    const action = guest
      ? button("Kick", () => give(this.#session.link, { cmd: "kick", name }), label)
      : button("Moderate", () => openOrders(this.#session, name), label);
    const badge = moderators.includes(name) && h("span.badge", "Moderator");
    return line(h("bdi", name), visitorText(visitor), badge || action);
  }

  /** @param {"unmute" | "unban"} cmd @param {string} state @param {string} name */
  #sanctionLine(cmd, state, name) {
    if (isModerator(this.#session, name)) return line(h("bdi", name), state, h("span.badge", "Moderator"));
    const lift = () => give(this.#session.link, { cmd, name });
    return line(h("bdi", name), state, button("Lift", lift, { "aria-label": `Lift: ${name}, ${state}` }));
  }

  view() {
    const session = this.#session;
    const { link, overview } = session;
    if (!session.moderates) return refusedView();
    if (!overview) return null;
    const announce = () =>
      askLine("Announce", "Message", "Everyone who is online sees it.", (text) =>
        give(link, { cmd: "announce", text }),
      );
    const find = () =>
      askLine("Find", "Name or IP address", "They need not be online.", (name) => {
        openOrders(session, name.trim());
      });
    const reports = overview.reports.map((report) =>
      reportLine(report, h("a.button.primary", { href: `/moderation/${report.match}` }, "Read")),
    );
    const sanctions = [
      ...overview.muted.map((name) => this.#sanctionLine("unmute", "Muted", name)),
      ...overview.banned.map((name) => this.#sanctionLine("unban", "Banned", name)),
    ];
    return h(
      "div.page",
      h("h1", "Moderation"),
      h(
        "div.actions",
        button("Announce", announce),
        button("Find someone", find),
        overview.locked
          ? button("Take new names again", () => give(link, { cmd: "unlock" }))
          : button("Refuse new names", () => give(link, { cmd: "lock" })),
      ),
      list("Reports", reports, "None."),
      list(
        "Online",
        overview.online.map((visitor) => this.#visitorLine(visitor, overview)),
        "Nobody.",
      ),
      list("Sanctions", sanctions, "Nobody is muted or banned."),
    );
  }
}

export class TranscriptScreen {
  #session;
  #id;
  /** @type {Api.Transcript | null | undefined} */
  #transcript;

  /** @param {Session} session @param {string} id */
  constructor(session, id) {
    this.#session = session;
    this.#id = id;
  }

  title() {
    return `Chat of ${this.#id}`;
  }

  async load() {
    const { link, moderates } = this.#session;
    if (!moderates) return;
    this.#transcript = await unlessMissing(link.fetch("transcript", { cmd: "transcript", match: this.#id }));
  }

  /** An order may have renamed a writer. @param {Api.Event} event */
  receive(event) {
    if (event.event === "transcript") this.#transcript = event;
    if (event.event === "moderation" && !event.reply) this.#session.link.send({ cmd: "transcript", match: this.#id });
  }

  view() {
    const session = this.#session;
    if (!session.moderates) return refusedView();
    if (this.#transcript === null) return missing("There is no such match");
    if (!this.#transcript) return null;
    const { match, seats, reports, chat } = this.#transcript;
    const dismiss = async () => {
      await give(session.link, { cmd: "dismiss", match });
      go("/moderation");
    };
    const end = async () => {
      const isSure = await confirm("End this match?", "It ends now, with no winner.", "End it");
      if (isSure) await give(session.link, { cmd: "end", match });
    };
    const said = chat.map(({ from, text }) =>
      line(
        h("bdi", from),
        h("bdi", text),
        button("Moderate", () => openOrders(session, from), { "aria-label": `Moderate ${from}` }),
      ),
    );
    return h(
      "div.page",
      h("h1", versus(seats)),
      h(
        "div.actions",
        reports.length > 0 && primary("Dismiss the reports", dismiss),
        h("a.button", { href: `/m/${match}` }, "Open the game"),
        button("End the match", end),
      ),
      list(
        "Reports",
        reports.map((report) => reportLine(report)),
        "None.",
      ),
      list("Chat", said, "Nothing was said."),
    );
  }
}
