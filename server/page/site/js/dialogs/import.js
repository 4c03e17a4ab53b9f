// Games and positions that come from elsewhere, and go there.

import { h, redraw } from "../dom.js";
import { MOST_BYTES, analysisPath, openStudy, textOf } from "../model/study.js";
import { Refusal } from "../net/socket.js";
import { openDialog } from "../ui/dialog.js";
import { saveFile } from "../ui/file.js";
import { button, copyable, field } from "../ui/widgets.js";

/** @import { Link } from "../net/link.js" */

/** @param {Link} link */
export function importGame(link) {
  let text = "";
  /** @param {Event & { target: HTMLInputElement }} event */
  const read = ({ target: { files, form } }) => {
    // Unlike File.text(), this reads UTF-16 too.
    const reader = new FileReader();
    reader.onload = () => {
      text = String(reader.result);
      const area = form?.querySelector("textarea");
      if (area) area.value = text;
      redraw();
    };
    if (files?.[0]) reader.readAsText(files[0].slice(0, 4 * MOST_BYTES));
  };
  const area = h("textarea", {
    rows: 8,
    required: true,
    spellcheck: "false",
    placeholder: "1. d6 f4 2. d2 b4",
    oninput: ({ target }) => (text = target.value),
  });
  const body = () => [
    h("label.field", h("span", "Paste a game, a list of moves or a position"), area),
    field("Or open a file", { type: "file", oninput: read }),
  ];
  const run = async () => {
    if (new Blob([text]).size > MOST_BYTES) {
      throw new Refusal({ code: "limit", message: `that is more than ${MOST_BYTES} bytes: take one game at a time` });
    }
    const line = await link.fetch("line", { cmd: "line", text });
    if (line.game === "tribe")
      throw new Refusal({ code: "bad_request", message: "only a game for two can be analysed" });
    openStudy(line, text);
  };
  return openDialog({ title: "Import", body, submit: { label: () => "Open", run } });
}

/** @param {import("../model/session.js").Session} session @param {import("../model/study.js").Study} study */
export async function showExport({ link, sharing }, study) {
  const { position } = study.tree.here;
  const { list } = await link.fetch("line", { cmd: "line", text: textOf(study) });
  /** @param {string} label @param {string} text */
  const toCopy = (label, text) => h("div.field", h("span", label), copyable(label, text));
  const body = () => [
    toCopy("This position", position),
    toCopy("A link to this position", sharing.linkTo(analysisPath(study.terms, position))),
    h(
      "label.field",
      h("span", "All the moves, variations and comments"),
      h("textarea", { rows: 6, readonly: true }, list),
    ),
    button("Download them", () => saveFile(`${study.terms.game}-study.txt`, list)),
  ];
  await openDialog({ title: "Export", body });
}
