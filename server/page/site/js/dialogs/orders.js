// What a moderator can order about a person, on whichever screen they choose one.

import { h } from "../dom.js";
import { askLine, closeDialogs, confirm, openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { button } from "../ui/widgets.js";
import { dotted } from "../ui/words.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Link } from "../net/link.js"
 */

/** Gives an order, and shows what came of it. @param {Link} link @param {Api.Command} command */
export async function give(link, command) {
  const reply = await link.request(command);
  if (reply.event === "ok" && "text" in reply) toast(`Done: ${reply.text}.`);
}

/** @param {Api.Visitor} visitor */
export const visitorText = ({ address, muted, other_names }) =>
  dotted(address, muted && "Muted", other_names.length > 0 && `On the device of ${other_names.join(", ")}`);

/** Only the server's owner can give an order about a moderator. @param {Session} session @param {string} name */
export const isModerator = ({ overview }, name) =>
  overview?.moderators.some((moderator) => moderator.toLowerCase() === name.toLowerCase()) ?? false;

/** @param {Session} session @param {string} name It may be an address too. */
export function openOrders(session, name) {
  const { link } = session;
  link.send({ cmd: "moderation" });
  /** @param {"mute" | "unmute" | "kick" | "ban"} cmd */
  const order = async (cmd) => {
    if (cmd === "ban" && !(await confirm(`Ban ${name}?`, "They are disconnected, and kept out.", "Ban"))) return;
    // A refusal is a toast, which an open dialog would cover.
    closeDialogs();
    await give(link, { cmd, name });
  };
  const rename = async () => {
    const run = (/** @type {string} */ text) => give(link, { cmd: "rename", name, new: text });
    if (await askLine("Rename", "New name", "Their record and their devices follow.", run)) closeDialogs();
  };
  const body = () => {
    const here = session.overview?.online.filter((visitor) => visitor.name === name) ?? [];
    const isMuted = session.overview?.muted.includes(name.toLowerCase());
    const presence = here.length > 0 ? here.map((visitor) => h("p", visitorText(visitor))) : h("p", "Not online.");
    if (isModerator(session, name))
      return [presence, h("p.hint", "Only the server's owner can give an order about a moderator.")];
    return [
      presence,
      h(
        "div.stack",
        isMuted ? button("Unmute", () => order("unmute")) : button("Mute", () => order("mute")),
        button("Kick", () => order("kick")),
        button("Ban", () => order("ban")),
        button("Rename", rename),
      ),
      h(
        "p.hint",
        "A mute covers all that others read. A kick disconnects; a ban keeps out. Mutes and bans follow the device.",
      ),
    ];
  };
  return openDialog({ title: name, body });
}
