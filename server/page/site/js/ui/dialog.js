// Modal dialogs. One may open over another, as when a guest is asked for a name.

import { h, redraw } from "../dom.js";
import { Refusal } from "../net/socket.js";
import { button, field, iconButton } from "./widgets.js";
import { sentence } from "./words.js";

/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {() => import("../dom.js").Child} body
 * @property {{ label: () => string, run: () => unknown }} [submit] A Refusal from `run` is shown, and keeps it open.
 * @typedef {Dialog & { error?: string, isBusy?: boolean, close: (submitted: boolean) => void }} OpenDialog
 */

/** @type {OpenDialog[]} */
let stack = [];

/** Resolves with whether it was submitted. @param {Dialog} dialog @returns {Promise<boolean>} */
export function openDialog(dialog) {
  return new Promise((resolve) => {
    /** @type {OpenDialog} */
    const opened = {
      ...dialog,
      close(submitted) {
        // Closing the element before it is removed gives the focus back.
        document.querySelectorAll("dialog")[stack.indexOf(opened)]?.close();
        stack = stack.filter((other) => other !== opened);
        resolve(submitted);
        redraw();
      },
    };
    stack.push(opened);
    redraw();
  });
}

export function closeDialogs() {
  for (const dialog of [...stack].reverse()) dialog.close(false);
}

/** @param {string} question @param {string} detail @param {string} label */
export const confirm = (question, detail, label) =>
  openDialog({ title: question, body: () => h("p", detail), submit: { label: () => label, run() {} } });

/** @param {OpenDialog} dialog @param {SubmitEvent} event */
async function submit(dialog, event) {
  event.preventDefault();
  if (dialog.isBusy) return;
  dialog.isBusy = true;
  try {
    await dialog.submit?.run();
    dialog.close(true);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    dialog.error = error.code === "cancelled" ? "" : sentence(error.message);
  } finally {
    dialog.isBusy = false;
  }
}

/** @param {OpenDialog} dialog */
function dialogView(dialog) {
  const cancel = () => dialog.close(false);
  const form = h(
    "form",
    { onsubmit: (event) => submit(dialog, event) },
    h("h2", dialog.title),
    dialog.body(),
    dialog.submit &&
      h(
        "div.submit",
        dialog.error && h("p.error", { role: "alert" }, dialog.error),
        button("Cancel", cancel),
        h("button.button.primary", dialog.submit.label()),
      ),
    iconButton("close", "Close", cancel, { class: "quiet close" }),
  );
  return h(
    "dialog",
    {
      key: dialog.title,
      "aria-label": dialog.title,
      onclose: cancel,
      drawn: (element) => element instanceof HTMLDialogElement && !element.open && element.showModal(),
    },
    form,
  );
}

export const dialogsView = () => stack.map(dialogView);

/**
 * Asks for one line of text.
 * @param {string} title @param {string} label @param {string} hint @param {(text: string) => unknown} run
 */
export function askLine(title, label, hint, run) {
  let text = "";
  const body = () => [
    field(label, { required: true, autocomplete: "off", oninput: ({ target }) => (text = target.value) }),
    h("p.hint", hint),
  ];
  return openDialog({ title, body, submit: { label: () => title, run: () => run(text) } });
}
