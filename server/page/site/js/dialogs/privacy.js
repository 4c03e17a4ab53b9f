// What anyone can do about a rude person, and about what the server holds of them.

import { h } from "../dom.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { saveFile } from "../ui/file.js";
import { toast } from "../ui/toast.js";
import { button, empty, field } from "../ui/widgets.js";
import { act } from "./name.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Match } from "../model/match.js"
 * @import { Link } from "../net/link.js"
 */

const LONGEST_REPORT = 500;
const BLOCKING = "A block hides someone's chat from you, and refuses their challenges.";

/** Blocks someone or unblocks them, whichever would change things. @param {Session} session @param {string} name */
export function blockButton(session, name) {
  const isBlocked = session.blocked.includes(name);
  const label = isBlocked ? "Unblock" : "Block";
  const toggle = () => act(session, { cmd: isBlocked ? "unblock" : "block", name });
  return button(label, toggle, { "aria-label": `${label} ${name}` });
}

/** @param {Session} session @param {string[]} names */
const blockList = (session, names) =>
  h(
    "ul",
    names.map((name) => h("li.row", { key: name }, h("div", h("bdi", name)), blockButton(session, name))),
  );

/** Offers the players, and those who have spoken. @param {Session} session @param {Match} match */
export function reportOrBlock(session, match) {
  const present = new Set([...match.state.seats, ...match.chat.map(({ from }) => from).reverse()]);
  const others = [...present].flatMap((name) =>
    name === null || name === session.name || session.catalog.isComputer(name) ? [] : [name],
  );
  let text = "";
  const body = () => [
    others.length > 0 && [h("p.hint", BLOCKING), blockList(session, others)],
    field("What is wrong?", {
      maxlength: LONGEST_REPORT,
      autocomplete: "off",
      oninput: ({ target }) => (text = target.value),
    }),
    h("p.hint", "A report shows this match and its chat to the moderators."),
    session.moderates && h("a.button", { href: `/moderation/${match.id}` }, "Read all chat"),
  ];
  const run = async () => {
    await act(session, { cmd: "report", match: match.id, text });
    toast("The moderators have your report.");
  };
  return openDialog({ title: "Report or block", body, submit: { label: () => "Report the match", run } });
}

/** @param {Link} link */
async function download(link) {
  let page = await link.fetch("download", { cmd: "download" });
  let { text } = page;
  while (page.next !== null) {
    page = await link.fetch("download", { cmd: "download", after: page.next });
    text += page.text;
  }
  saveFile(page.file, text);
}

/** @param {Link} link */
async function erase(link) {
  let name = "";
  const body = () => [
    h("p", "This removes your name, record, ratings and chat from this server, and cannot be undone."),
    h("p", "Your unfinished games end. Your opponents keep their games, against a placeholder."),
    field("To go on, type your name", {
      required: true,
      autocapitalize: "none",
      autocomplete: "off",
      oninput: ({ target }) => (name = target.value),
    }),
  ];
  const run = () => link.request({ cmd: "erase", name });
  if (await openDialog({ title: "Erase me", body, submit: { label: () => "Erase for good", run } })) closeDialogs();
}

/** @param {Session} session */
export function openPrivacy(session) {
  const body = () => [
    h(
      "div.stack",
      button("Download my data", () => download(session.link)),
      button("Erase me from this server", () => erase(session.link)),
    ),
    h("h3", "Blocked"),
    session.blocked.length > 0 ? blockList(session, session.blocked) : empty("Nobody."),
    h("p.hint", BLOCKING),
  ];
  return openDialog({ title: "Privacy", body });
}
