// Asking to be notified. The browser's own question comes only after the visitor has agreed here.

import { h } from "../dom.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { button } from "../ui/widgets.js";

/** @import { Notifications } from "../model/notifications.js" */

const WHAT =
  "This device can tell you of your turn in a game of days, of a challenge, and of a tournament's round, " +
  "also with the page closed.";

/** @param {Notifications} notifications */
export async function openNotifications(notifications) {
  const { isOn, obstacle } = notifications;
  const title = `Notifications are ${isOn ? "on" : "off"}`;
  const body = () => [h("p", WHAT), obstacle && h("p.error", obstacle)];
  const submit = {
    label: () => (isOn ? "Turn off" : "Turn on"),
    run: () => (isOn ? notifications.turnOff() : notifications.turnOn()),
  };
  const isDone = await openDialog({ title, body, submit: obstacle ? undefined : submit });
  if (isDone) toast(`Notifications are ${isOn ? "off" : "on"}.`);
}

/** For someone who has a game to wait for, where it would work. @param {Notifications} notifications */
export const notificationsOffer = (notifications, label = "Tell me when it is my turn") =>
  !notifications.isWanted &&
  isSecureContext &&
  button(label, () => openNotifications(notifications), { class: "link" });
