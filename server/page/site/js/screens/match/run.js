// A run of Save the Tribe: its tools, and its ending.

import { act } from "../../dialogs/name.js";
import { startRun } from "../../dialogs/setup.js";
import { h } from "../../dom.js";
import { confirm, openDialog } from "../../ui/dialog.js";
import { button, copyable, primary } from "../../ui/widgets.js";
import { tool } from "../shared/layout.js";

/**
 * @import { Session } from "../../model/session.js"
 * @import { Match } from "../../model/match.js"
 */

const UNRANKS = "This run will no longer count for the leaderboard.";

/** Asks before a run that counts is made practice. @param {Match} match @param {string} label @param {() => unknown} use */
async function asPractice({ state: { run } }, label, use) {
  if (!run?.counts || (await confirm(`${label}?`, UNRANKS, label))) use();
}

/** Whether a run counts. @param {Match} match */
export const stakes = ({ state: { run } }) =>
  `${run?.title}: ${run?.counts ? "this run counts for the leaderboard." : "this run is practice."}`;

/** @param {string} lines */
const share = (lines) => openDialog({ title: "Share", body: () => copyable("Your result", lines) });

/** @param {Session} session @param {Match} match @param {import("./coach.js").Coach} coach */
export function runTools(session, match, coach) {
  const { id, isLive, state } = match;
  const isOn = match.hasComputer(1);
  const reseat = () => act(session, { cmd: "seat", match: id, seat: 1, who: isOn ? "me" : "best" });
  /** @param {"reset" | "resign"} cmd @param {string} label @param {string} detail */
  const ask = async (cmd, label, detail) =>
    (!isLive || (await confirm(`${label}?`, detail, label))) && act(session, { cmd, match: id });
  const restart = () => ask("reset", "Start over", "You begin this map again, as practice.");
  const guide = () => asPractice(match, "Show hints", () => (coach.isGuiding = !coach.isGuiding));
  const lines = match.can("rematch") && state.run?.share;
  const mayRestart = match.can("reset") && state.ply > 0;
  const tools = [
    isLive && match.can("analyse") && tool("hint", "Hints", guide, { isOn: coach.isGuiding }),
    isLive &&
      match.can("seat") &&
      tool("computer", "Autopilot", () => asPractice(match, "Use the autopilot", reseat), { isOn }),
    match.can("resign") && tool("flag", "Give up", () => ask("resign", "Give up", "The run ends here.")),
    !isLive && mayRestart && tool("reset", "Same map", restart),
    lines && tool("share", "Share", () => share(lines)),
  ];
  return { tools, more: isLive && mayRestart && h("div.tools", tool("reset", "Start over", restart)) };
}

/** @param {Session} session @param {Match} match @param {Api.Run} run @returns {import("../shared/layout.js").Status} */
export function runEnding(session, match, { summary, next_daily, daily }) {
  const { status, next, game, variant } = match.state;
  const label = variant === "expedition" ? "New map" : "Try again";
  const again = next
    ? h("a.button.primary", { href: `/m/${next}` }, "Next run")
    : match.can("rematch") && primary(label, () => act(session, { cmd: "rematch", match: match.id }));
  const todays = next_daily === "expedition" ? "Today's expedition" : "Today's map";
  return {
    ...status,
    detail: [status.detail, ...summary].map((line) => h("span.line", line, " ")),
    actions: [
      again,
      next_daily && button(todays, () => startRun(session, next_daily, true)),
      h("a.button", { href: `/leaderboard/${daily ? "daily" : game}/${variant}` }, "Leaders"),
    ],
  };
}
