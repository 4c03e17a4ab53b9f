// The buttons for what can be done with a match. Each works only if the server would take its command.

import { act } from "../../dialogs/name.js";
import { levelLabels } from "../../dialogs/setup.js";
import { h } from "../../dom.js";
import { closeDialogs, confirm, openDialog } from "../../ui/dialog.js";
import { saveFile } from "../../ui/file.js";
import { button, choices } from "../../ui/widgets.js";
import { tool } from "../shared/layout.js";
import { runTools } from "./run.js";

/**
 * @import { Session } from "../../model/session.js"
 * @import { Link } from "../../net/link.js"
 * @import { Match } from "../../model/match.js"
 */

/** @param {Session} session @param {Match} match @param {Api.MatchVerb} cmd */
const propose = (session, match, cmd) => act(session, { cmd, match: match.id });

/** @param {Session} session @param {Match} match @param {Api.MatchVerb} cmd @param {string} label @param {string} detail */
async function confirmed(session, match, cmd, label, detail) {
  if (await confirm(`${label}?`, detail, label)) await propose(session, match, cmd);
}

/** @param {Link} link @param {Api.State} state */
export async function download(link, { match, game }) {
  const file = await link.fetch("export", { cmd: "export", match });
  const { text } = file;
  const list = "list" in file && file.list;
  const save = (/** @type {string} */ content) => saveFile(`${game}-${match}.txt`, content);
  if (!list) return save(text);
  /** @param {string} label @param {string} content */
  const form = (label, content) => button(label, () => [save(content), closeDialogs()]);
  const body = () => [form("As Parlor's file", text), form("As a list of moves, for other programs", list)];
  await openDialog({ title: "Download this game", body });
}

/** @param {Session} session @param {Match} match @param {number} seat @param {string} who */
export const reseat = (session, match, seat, who) => act(session, { cmd: "seat", match: match.id, seat, who });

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

/** @param {Session} session @param {Match} match */
export const confirmAbort = (session, match) =>
  confirmed(session, match, "abort", "Abort", "The game ends now, with no result.");

/** @param {Match} match */
const mayReseat = (match) => match.isLive && !match.isBetweenPeople && match.can("seat");

/** The main tools, and the others. @param {Session} session @param {Match} match @param {import("./coach.js").Coach} coach */
export function toolsOf(session, match, coach) {
  const { state, isLive, isMine, isBetweenPeople } = match;
  if (match.isWaiting) return { tools: null, more: null };
  if (state.game === "tribe") return runTools(session, match, coach);

  /** @param {Api.MatchVerb} cmd @param {string} label @param {string} detail */
  const asking = (cmd, label, detail) => () => confirmed(session, match, cmd, label, detail);
  const mayGoBack = (/** @type {string} */ cmd) => state.ply > 0 && match.can(cmd);
  const takeBack = state.rated
    ? asking("undo", "Ask to undo", "That makes the game casual.")
    : () => propose(session, match, "undo");
  const undo = tool("undo", "Undo", takeBack, { isUsable: mayGoBack("undo") });
  const evaluation =
    match.can("analyse") && tool("scales", "Evaluation", () => coach.toggleBar(), { isOn: coach.hasBar });
  const reset = asking("reset", "Start again", "The game goes back to its first position.");
  const others = [
    mayGoBack("reset") && tool("reset", "Reset", reset),
    match.can("more_time") &&
      tool("clock", "Give 15 s", () => propose(session, match, "more_time"), { isUsable: !state.offer }),
    mayReseat(match) && tool("person", "Players", () => choosePlayers(session, match)),
  ];
  if (!isMine || !isLive) return { tools: [evaluation, mayGoBack("undo") && undo, others], more: null };

  const tools = [
    match.can("analyse") && tool("hint", "Hint", () => coach.hint(match)),
    !state.tournament && undo,
    isBetweenPeople && match.can("abort")
      ? tool("close", "Abort", () => confirmAbort(session, match))
      : match.can("draw") && tool("draw", "Draw", () => propose(session, match, "draw"), { isUsable: !state.offer }),
    tool("flag", "Resign", asking("resign", "Resign", "The other side wins."), { isUsable: match.can("resign") }),
  ];
  return { tools, more: h("div.tools", evaluation, others) };
}
