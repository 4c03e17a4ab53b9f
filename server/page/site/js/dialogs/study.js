// Saving the analysis board as a study, and sharing that.

import { h } from "../dom.js";
import { studyPath, textOf } from "../model/study.js";
import { Refusal } from "../net/socket.js";
import { openDialog } from "../ui/dialog.js";
import { invitation } from "../ui/invite.js";
import { toast } from "../ui/toast.js";
import { button, choices, field, primary } from "../ui/widgets.js";
import { act } from "./name.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Study } from "../model/study.js"
 */

const LONGEST_TITLE = 80;
const COPY = " (copy)";
const WAYS = { replace: "This study", copy: "A new copy" };

/** The saved study, if the visitor can change it. @param {Session} session @param {Study} study */
export const ownStudy = ({ name }, { saved }) => (saved?.owner === name ? saved : undefined);

/** Resolves with whether it was saved. @param {Session} session @param {Study} study */
export function saveStudy(session, study) {
  let title = study.title ?? "";
  /** @type {keyof WAYS} */
  let way = "replace";
  /** Once the visitor has been told of a later version, they may save over it. */
  let isWarned = false;
  /** A copy gets a title that tells it from the original. @param {keyof WAYS} chosen */
  const choose = (chosen) => {
    const original = study.title ?? "";
    const titles = { replace: original, copy: [...original].slice(0, LONGEST_TITLE - COPY.length).join("") + COPY };
    if (title === titles[way]) title = titles[chosen];
    way = chosen;
  };
  const body = () => [
    field("Title", {
      required: true,
      maxlength: LONGEST_TITLE,
      value: title,
      oninput: ({ target }) => (title = target.value),
    }),
    ownStudy(session, study)
      ? choices("Save as", WAYS, way, choose)
      : h("p.hint", "Only you can open it, until you share it."),
  ];
  const run = async () => {
    const own = way === "replace" ? ownStudy(session, study) : undefined;
    const replaced = own && { study: own.study, rev: isWarned ? null : own.rev };
    const reply = await act(session, { cmd: "study_save", text: textOf(study), title, ...replaced }).catch((error) => {
      if (!["stale", "not_found"].includes(error.code)) throw error;
      isWarned = true;
      choose("copy");
      const message =
        error.code === "stale"
          ? `this study has been saved again since you opened it. A new copy keeps both, and "${WAYS.replace}" replaces that version`
          : "this study has been deleted since you opened it, so a new copy is chosen";
      throw new Refusal({ code: error.code, message });
    });
    if (reply.event !== "study") return;
    Object.assign(study, { saved: reply, title: reply.title, isChanged: false });
    history.replaceState(null, "", studyPath(reply));
    toast("Saved in your studies.");
  };
  return openDialog({ title: "Save", body, submit: { label: () => "Save", run } });
}

/** What is shared is what is saved, so that comes first. @param {Session} session @param {Study} study */
export async function shareStudy(session, study) {
  if ((!study.saved || study.isChanged) && !(await saveStudy(session, study))) return;
  const { saved } = study;
  if (!saved) return;
  /** The revision stays the one that is on the board. @param {boolean} shared */
  const share = async (shared) => {
    saved.shared = (await session.link.fetch("study", { cmd: "study_share", study: saved.study, shared })).shared;
  };
  const body = () =>
    saved.shared
      ? [
          h("p", "Whoever has this link can read the study, in a browser or with parlor join."),
          invitation(session.sharing, "Link to this study", studyPath(saved)),
          ownStudy(session, study) && button("Make it private", () => share(false), { key: "private" }),
        ]
      : [h("p", "Only you can open this study."), primary("Share it by a link", () => share(true))];
  await openDialog({ title: "Share", body });
}
