// Names: asked for only when the visitor wants to act, and shared with another device by a code.

import { h } from "../dom.js";
import { Refusal } from "../net/socket.js";
import { closeDialogs, confirm, openDialog } from "../ui/dialog.js";
import { qrCode } from "../ui/invite.js";
import { pointsChoice } from "../ui/notation.js";
import { button, copyable, field } from "../ui/widgets.js";
import { counted, sentence } from "../ui/words.js";
import { openPrivacy } from "./privacy.js";
import { openNotifications } from "./notifications.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Link } from "../net/link.js"
 */

const VERBATIM = { required: true, autocapitalize: "none", autocomplete: "off", spellcheck: "false" };

/** Takes the focus that a removed button has left behind. @param {HTMLElement} input */
const focus = (input) => document.activeElement === document.body && input.focus();

export const HOW_TO_GET_A_CODE =
  "On a device that has the name, choose it in the header and then “Add a device”. " +
  "With no such device, ask the host for a code.";

/** Resolves with whether the visitor logged in. @param {Link} link */
export function askName(link, { hasCode = false } = {}) {
  let name = "";
  let code = "";
  const body = () =>
    hasCode
      ? [
          field("Code", { ...VERBATIM, key: "code", drawn: focus, oninput: ({ target }) => (code = target.value) }),
          h("p.hint", HOW_TO_GET_A_CODE),
        ]
      : [
          field("Your name", { ...VERBATIM, oninput: ({ target }) => (name = target.value) }),
          h("p.hint", "There is no sign-up. This browser keeps the name for you."),
          button("I have a name on another device", () => (hasCode = true), { class: "link" }),
          button("I have a code from the host", () => (hasCode = true), { class: "link" }),
        ];
  const run = () =>
    link.login(hasCode ? { name: null, code } : { name }).catch((error) => {
      if (error.code !== "name_taken") throw error;
      const message = `${sentence(error.message)} If it is yours, a code gets it back. ${HOW_TO_GET_A_CODE}`;
      throw new Refusal({ code: error.code, message });
    });
  return openDialog({ title: "Choose a name", body, submit: { label: () => "Continue", run } });
}

/** A link has brought a code. Anyone can send such a link, so it is used only when the visitor agrees. @param {Link} link @param {string} code */
export function offerDeviceCode(link, code) {
  const text = "This link gives this browser a name from another device. Go on only if that name is yours.";
  const submit = { label: () => "Use the name here", run: () => link.login({ name: null, code }) };
  return openDialog({ title: "Add this device", body: () => h("p", text), submit });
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
  const invitation = session.sharing.linkTo("/");
  const link = `${invitation}${invitation.includes("#") ? "&" : "#"}c=${encodeURIComponent(code)}`;
  const body = () => [
    h(
      "p",
      "Point the other device's camera at this, or open the link there. A terminal takes it after: parlor add-device",
    ),
    qrCode(session.sharing, link),
    copyable("Link for the other device", link),
    h("p", "Or choose “I have a name on another device” there, and enter:"),
    h("p.code", code),
    h("p.hint", `It works once, within ${minutes}. Whoever uses it can play under your name.`),
  ];
  await openDialog({ title: "Add a device", body });
}

/** @param {Link} link */
async function showDevices(link) {
  let { devices } = await link.fetch("devices", { cmd: "devices" });
  /** @param {Api.Device} device */
  const remove = async ({ device, current }) => {
    const question = current ? "Remove this device?" : "Remove that device?";
    if (!(await confirm(question, "It is shut out at once, and needs a code to come back.", "Remove"))) return;
    ({ devices } = await link.fetch("devices", { cmd: "device_remove", device }));
    if (current) closeDialogs();
  };
  /** @param {Api.Device} device */
  const line = (device) =>
    h(
      "li.row",
      { key: device.device },
      h("div", device.text),
      devices.length > 1 && button("Remove", () => remove(device)),
    );
  await openDialog({ title: "Your devices", body: () => h("ul", devices.map(line)) });
}

/** @param {Session} session @param {string} profile The path of the visitor's profile. */
export function openAccount(session, profile) {
  const lasting = session.sharing.links.find((link) => new URL(link).hostname.endsWith(".local"));
  const body = () => [
    h(
      "div.stack",
      session.moderates && h("a.button.primary", { href: "/moderation", onclick: closeDialogs }, "Moderation"),
      h("a.button", { href: profile, onclick: closeDialogs }, "Profile and games"),
      button("Notifications", () => openNotifications(session.notifications)),
      button("Add a device", () => showCode(session)),
      button("Your devices", () => showDevices(session.link)),
      button("Privacy", () => openPrivacy(session)),
      button("Use another name", async () => (await askName(session.link)) && closeDialogs()),
    ),
    pointsChoice(),
    h("p.hint", `This browser keeps your name for ${location.host}. At any other address you need a code.`),
    lasting && [h("p.hint", "This link outlasts a change of the host's address:"), copyable("Lasting link", lasting)],
  ];
  return openDialog({ title: session.name ?? "", body });
}
