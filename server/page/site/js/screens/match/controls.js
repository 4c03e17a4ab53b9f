// The buttons for what can be done with a match. Each is there only if the server would take its command.

import { act } from "../../dialogs/name.js";
import { levelLabels } from "../../dialogs/setup.js";
import { h } from "../../dom.js";
import { closeDialogs, confirm, openDialog } from "../../ui/dialog.js";
import { saveFile } from "../../ui/file.js";
import { toast } from "../../ui/toast.js";
import { button, choices } from "../../ui/widgets.js";
import { tool } from "../shared/layout.js";

/**
 * @import { Session } from "../../model/session.js"
 * @import { Link } from "../../net/link.js"
 * @import { Match } from "../../model/match.js"
 */

/** @param {Session} session @param {Match} match @param {string} cmd */
async function propose(session, match, cmd) {
  const reply = await act(session, { cmd, match: match.id });
  if (reply.event === "offer" && reply.kind === null) toast("The computer declines.");
}

/** @param {Session} session @param {Match} match @param {string} cmd @param {string} label @param {string} detail */
async function confirmed(session, match, cmd, label, detail) {
  if (await confirm(`${label}?`, detail, label)) await propose(session, match, cmd);
}

/** @param {Link} link @param {Api.State} state */
export async function download(link, { match, game }) {
  const { text, list } = await link.fetch("export", { cmd: "export", match });
  const save = (/** @type {string} */ content) => saveFile(`${game}-${match}.txt`, content);
  if (!list) return save(text);
  /** @param {string} label @param {string} content */
  const form = (label, content) => button(label, () => [save(content), closeDialogs()]);
  const body = () => [form("As Parlor's file", text), form("As a list of moves, for other programs", list)];
  await openDialog({ title: "Download this game", body });
}

/** @param {Session} session @param {Match} match @param {number} seat @param {string} who */
const reseat = (session, match, seat, who) => act(session, { cmd: "seat", match: match.id, seat, who });

/** @param {Session} session @param {Match} match */
function choosePlayers(session, match) {
  const now = match.state.seats.map((name) => (name && session.catalog.isComputer(name) ? name : "me"));
  const wanted = [...now];
  const labels = { me: "Me", ...levelLabels(session.catalog) };
  const body = () =>
    wanted.map((who, index) => choices(`Player ${index + 1}`, labels, who, (chosen) => (wanted[index] = chosen)));
  const run = () =>
    Promise.all(wanted.map((who, index) => who !== now[index] && reseat(session, match, index + 1, who)));
  return openDialog({ title: "Who plays", body, submit: { label: () => "Change", run } });
}

/** @param {Session} session @param {Match} match @param {import("./coach.js").Coach} coach */
export function controlsView(session, match, coach) {
  const { state, isLive } = match;
  const isShared = match.isBetweenPeople;
  const mayReseat = isLive && !isShared && match.can("seat");

  if (state.game === "tribe") {
    const isAutomatic = match.hasComputer(1);
    return h(
      "div.tools",
      mayReseat &&
        tool("computer", "Autopilot", () => reseat(session, match, 1, isAutomatic ? "me" : "best"), isAutomatic),
      match.can("resign") &&
        tool("flag", "Give up", () => confirmed(session, match, "resign", "Give up", "The run ends here.")),
    );
  }
  const hasMoves = state.ply > 0;
  const mayCoach = !match.isWaiting && match.can("analyse");
  const undo = () =>
    state.rated
      ? confirmed(session, match, "undo", "Ask to undo", "That makes the game unrated.")
      : propose(session, match, "undo");
  const reset = () => confirmed(session, match, "reset", "Start again", "The game goes back to its first position.");
  const resign = () => confirmed(session, match, "resign", "Resign", "The other side wins.");
  const mayAbort = isLive && isShared && match.can("abort");
  return h(
    "div.tools",
    mayCoach && isLive && match.isMine && tool("hint", "Hint", () => coach.hint(match)),
    mayCoach && tool("scales", "Evaluation", () => coach.toggleBar(), coach.hasBar),
    hasMoves && match.can("undo") && tool("undo", "Undo", undo),
    hasMoves && match.can("reset") && tool("reset", "Reset", reset),
    mayReseat && tool("person", "Players", () => choosePlayers(session, match)),
    isLive && !state.offer && match.can("draw") && tool("draw", "Draw", () => propose(session, match, "draw")),
    mayAbort && tool("close", "Abort", () => propose(session, match, "abort")),
    isLive && match.can("resign") && tool("flag", "Resign", resign),
  );
}
