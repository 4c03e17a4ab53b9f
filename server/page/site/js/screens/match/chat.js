// A match's chat, and who is watching.

import { act } from "../../dialogs/name.js";
import { reportOrBlock } from "../../dialogs/privacy.js";
import { h } from "../../dom.js";
import { banner, button, icon, iconButton } from "../../ui/widgets.js";

/**
 * @import { Session } from "../../model/session.js"
 * @import { Match } from "../../model/match.js"
 */

/** @param {Session} session @param {Match} match @param {SubmitEvent} event */
async function say(session, match, event) {
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (/** @type {HTMLFormElement} */ (event.target).elements[0]);
  const text = input.value;
  if (!text.trim()) return;
  // A guest who has just given a name is on a new connection, which has yet to enter the match.
  if (session.name === null) await act(session, { cmd: "watch", match: match.id });
  await act(session, { cmd: "chat", match: match.id, text });
  if (input.value === text) input.value = "";
}

/** @param {Api.State} state */
function watchingText({ spectators, watchers }) {
  const more = spectators - watchers.length;
  if (watchers.length === 0) return `${spectators} watching`;
  // A guest's name ends in a space.
  return `Watching: ${watchers.map((name) => name.trimEnd()).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}

/** @param {Session} session @param {Match} match */
export function chatView(session, match) {
  const { chat, state } = match;
  const wanted = chat.filter(({ from }) => !session.blocked.includes(from));
  const lines = wanted.map(({ from, text }) => h("p", h("strong", h("bdi", from)), " ", h("bdi", text)));
  // The column is reversed, which keeps it scrolled to the newest line.
  const log = h("div.log", { role: "log", "aria-label": "Chat", tabindex: 0 }, h("div", lines));
  const isApart = !match.isMine && match.isLive && match.isBetweenPeople;
  const placeholder = isApart ? "To spectators" : "Say something";
  return h(
    "section.panel.chat",
    h(
      "div.heading",
      h("h2", "Chat"),
      button("Report or block", () => reportOrBlock(session, match), { class: "link" }),
    ),
    state.spectators > 0 && h("p.hint", watchingText(state)),
    log,
    match.can("chat")
      ? h(
          "form.copyable",
          { onsubmit: (event) => say(session, match, event) },
          h("input", { "aria-label": "Message", placeholder, autocomplete: "off", enterkeyhint: "send" }),
          h("button.button", { "aria-label": "Send" }, icon("right")),
        )
      : h("p.hint", "You cannot chat: you have been muted, or chat is turned off."),
  );
}

/** Whether the newest line of the chat is on the screen. */
function isLogInView() {
  const box = document.querySelector(".log")?.getBoundingClientRect();
  return box !== undefined && box.bottom > 0 && box.bottom <= innerHeight;
}

/** The newest line, while it is unread and the chat is out of sight. @param {Match} match @param {string | null} me */
export function chatBanner(match, me) {
  const line = match.unread;
  if (!line) return null;
  const dismiss = () => (match.unread = null);
  if (line.from === me || isLogInView()) return dismiss();
  const reply = () => {
    dismiss();
    document.querySelector(".chat")?.scrollIntoView({ block: "end" });
  };
  const actions = [button("Chat", reply), iconButton("close", "Dismiss", dismiss)];
  return banner("chat", h("bdi", line.from), h("bdi", line.text), actions);
}
