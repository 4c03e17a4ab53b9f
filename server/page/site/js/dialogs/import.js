// Games and positions that come from elsewhere, and go there.

import { h, redraw } from "../dom.js";
import { openStudy } from "../model/study.js";
import { Refusal } from "../net/socket.js";
import { openDialog } from "../ui/dialog.js";
import { saveFile } from "../ui/file.js";
import { button, copyable, field } from "../ui/widgets.js";

/** @import { Link } from "../net/link.js" */

/** The server's limit. A far longer message would end the connection. */
const MOST_BYTES = 8000;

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

/** @param {Link} link @param {Api.Terms} terms @param {string} position The one that is shown. @param {Api.GameSource} line Its start and moves. */
export async function showExport(link, terms, position, line) {
  const { list } = await link.fetch("line", { cmd: "line", ...terms, ...line });
  const body = () => [
    h("div.field", h("span", "This position"), copyable("This position", position)),
    h("label.field", h("span", "This line"), h("textarea", { rows: 8, readonly: true }, list)),
    button("Download the line", () => saveFile(`${terms.game}-analysis.txt`, list)),
  ];
  await openDialog({ title: "Export", body });
}
