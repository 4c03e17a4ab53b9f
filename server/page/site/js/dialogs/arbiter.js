// What the organiser of a tournament is asked, before the server is told.

import { h } from "../dom.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { choices, field } from "../ui/widgets.js";
import { counted, versus } from "../ui/words.js";
import { SEASON_HINT, levelLabels } from "./setup.js";

/** @typedef {(command: Api.TournamentCommand) => Promise<Api.Event>} Send */

/** @param {Send} send @param {import("../model/catalog.js").Catalog} catalog */
export function addComputer(send, catalog) {
  let level = "medium";
  return openDialog({
    title: "Add a computer",
    body: () => choices("Level", levelLabels(catalog), level, (chosen) => (level = chosen)),
    submit: { label: () => "Add", run: () => send({ cmd: "tournament_enter", level }) },
  });
}

/** @param {Send} send @param {string} title */
export function rename(send, title) {
  const input = field("Title", { value: title, oninput: ({ target }) => (title = target.value) });
  const run = () => send({ cmd: "tournament_title", title: title.trim() || null });
  return openDialog({ title: "Rename", body: () => input, submit: { label: () => "Rename", run } });
}

/** @param {Send} send @param {string} season */
export function setSeason(send, season) {
  const input = field("Season", {
    value: season,
    placeholder: "None",
    oninput: ({ target }) => (season = target.value),
  });
  const run = () => send({ cmd: "tournament_season", season: season.trim() || null });
  return openDialog({
    title: "Season",
    body: () => [input, h("p.hint", SEASON_HINT)],
    submit: { label: () => "Save", run },
  });
}

/** @param {Send} send @param {Api.Board} board */
export function setResult(send, { match, seats, result }) {
  const labels = { first: `${seats[0]} wins`, draw: "Draw", second: `${seats[1]} wins` };
  /** @type {keyof typeof labels} */
  let chosen = result?.winner === 1 ? "first" : result?.winner === 2 ? "second" : "draw";
  const record = result ? "The game's own record stays as it is." : "This ends the game.";
  const body = () => [
    choices("Result", labels, chosen, (value) => (chosen = value)),
    h("p.hint", `Everyone sees that it is a ruling. ${record}`),
  ];
  const run = () => send({ cmd: "tournament_result", match, winner: { first: 1, draw: null, second: 2 }[chosen] });
  return openDialog({ title: versus(seats), body, submit: { label: () => "Set the result", run } });
}

/** @param {Send} send @param {Api.Tournament} tournament */
export async function start(send, { players, rounds }) {
  const detail = `${players} players have ${counted(rounds, "round")}. The first is paired now.`;
  if (await confirm("Start the tournament?", detail, "Start")) await send({ cmd: "tournament_start" });
}

/** @param {Send} send @param {Api.Tournament} tournament @param {string} name */
export async function remove(send, { stage, format, pairings }, name) {
  const isPlaying = pairings.at(-1)?.boards.some(({ seats, score }) => !score && seats.includes(name));
  const detail = [
    isPlaying && "The game that they are playing ends now, and they lose it.",
    stage === "open"
      ? "They cannot enter again unless you readmit them."
      : "They lose their place, and are not paired again unless you readmit them.",
    stage !== "open" &&
      format === "round_robin" &&
      "If they have played fewer than half of their games, those count for nobody.",
  ];
  if (await confirm(`Remove ${name}?`, detail.filter(Boolean).join(" "), "Remove")) {
    await send({ cmd: "tournament_remove", name });
  }
}

/** Resolves with whether it was cancelled. @param {Send} send */
export async function cancel(send) {
  const isSure = await confirm(
    "Call this tournament off?",
    "It ends now, with any games that are being played, and has no winner.",
    "Call it off",
  );
  if (isSure) await send({ cmd: "tournament_cancel" });
  return isSure;
}
