// What can be written about the move that is shown: a comment, a mark, and its place among the other moves.

import { h } from "../../dom.js";
import { confirm } from "../../ui/dialog.js";
import { button, spoken } from "../../ui/widgets.js";

/** @type {Record<NonNullable<Api.Annotated["mark"]>, string>} */
const MARKS = { "!!": "Brilliant", "!": "Good", "!?": "Interesting", "?!": "Dubious", "?": "Mistake", "??": "Blunder" };

/** What follows a move in the list. @param {import("../../model/tree.js").Node} node @param {import("../../dom.js").Child} [verdict] The review's, for a move with no mark. */
export const signs = ({ mark, comment }, verdict) => [
  mark ? h("b.own", { title: MARKS[mark] }, mark) : verdict,
  comment && h("i.noted", { title: comment }, spoken(" with a comment")),
];

/** @param {import("../../model/study.js").Study} study @param {() => void} reshaped It is called when the main line may have changed. */
export function notesView(study, reshaped) {
  const { tree } = study;
  const { here, at } = tree;
  /** @param {Partial<typeof here>} change */
  const write = (change) => {
    Object.assign(here, change);
    study.isChanged = true;
  };
  /** @param {() => void} edit */
  const reshape = (edit) => {
    edit();
    study.isChanged = true;
    reshaped();
  };
  const prune = async () => {
    const isBare = here.children.length === 0 && !here.comment;
    if (isBare || (await confirm("Delete this move?", "The moves and comments after it go too.", "Delete")))
      reshape(() => tree.prune());
  };
  const marks = /** @type {(keyof MARKS)[]} */ (Object.keys(MARKS)).map((mark) =>
    button(mark, () => write({ mark: here.mark === mark ? undefined : mark }), {
      class: "quiet",
      "aria-pressed": here.mark === mark,
      "aria-label": MARKS[mark],
      title: MARKS[mark],
    }),
  );
  const label = at === 0 ? "Comment on the start" : "Comment on this move";
  const typing = { key: at, rows: 2, placeholder: label, "aria-label": label, dir: "auto" };
  return h(
    "section.panel.notes",
    h("textarea", { ...typing, oninput: ({ target }) => write({ comment: target.value }) }, here.comment),
    at > 0 && [
      h("div.marks", marks),
      h(
        "div.actions",
        !tree.isOnMain && button("Make main line", () => reshape(() => tree.promote()), { key: "main" }),
        button("Delete move", prune),
      ),
    ],
  );
}
