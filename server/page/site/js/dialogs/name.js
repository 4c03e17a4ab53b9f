// Names: asked for only when the visitor wants to act, and shared with another device by a code.

import { h } from "../dom.js";
import { Refusal } from "../net/socket.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { button, copyable, field } from "../ui/widgets.js";
import { counted } from "../ui/words.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Link } from "../net/link.js"
 */

const VERBATIM = { required: true, autocapitalize: "none", autocomplete: "off", spellcheck: "false" };

/** Takes the focus that a removed button has left behind. @param {HTMLElement} input */
const focus = (input) => document.activeElement === document.body && input.focus();

/** Resolves with whether the visitor logged in. @param {Link} link */
export function askName(link) {
  let name = "";
  /** @type {string | undefined} */
  let code;
  const body = () =>
    code === undefined
      ? [
          field("Your name", { ...VERBATIM, oninput: ({ target }) => (name = target.value) }),
          h("p.hint", "There is no sign-up. This browser keeps the name for you."),
          button("I have a name on another device", () => (code = ""), { class: "link" }),
        ]
      : [
          field("Code", { ...VERBATIM, key: "code", drawn: focus, oninput: ({ target }) => (code = target.value) }),
          h("p.hint", "On the other device, choose your name and then “Add a device”. The host can make a code too."),
        ];
  const submit = { label: () => "Continue", run: () => link.login({ name, code }) };
  return openDialog({ title: "Choose a name", body, submit });
}

/** Sends a command that only someone with a name may send. @param {Session} session @param {Api.Command} command */
export async function act(session, command) {
  if (session.name === null && !(await askName(session.link))) throw new Refusal({ code: "cancelled", message: "" });
  return session.link.request(command);
}

/** @param {Session} session */
async function showCode(session) {
  const { code, expires_s } = await session.link.fetch("device_code", { cmd: "device_code" });
  const minutes = counted(Math.round(expires_s / 60), "minute");
  const body = () => [
    h(
      "p",
      "On the other device, open ",
      h("strong", session.sharing.origin),
      ", choose “I have a name on another device”, and enter:",
    ),
    h("p.code", code),
    h("p.hint", `It works once, within ${minutes}.`),
  ];
  await openDialog({ title: "Add a device", body });
}

/** @param {Session} session @param {string} profile The path of the visitor's profile. */
export function openAccount(session, profile) {
  const lasting = session.sharing.links.find((link) => new URL(link).hostname.endsWith(".local"));
  const body = () => [
    h(
      "div.stack",
      h("a.button", { href: profile, onclick: closeDialogs }, "Profile and games"),
      button("Add a device", () => showCode(session)),
      button("Use another name", async () => (await askName(session.link)) && closeDialogs()),
    ),
    h("p.hint", `This browser keeps your name for ${location.host}. At any other address you need a code.`),
    lasting && [h("p.hint", "This link outlasts a change of the host's address:"), copyable("Lasting link", lasting)],
  ];
  return openDialog({ title: session.name ?? "", body });
}
