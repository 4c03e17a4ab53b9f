// What is on the analysis board. The browser keeps the last few, each under the address that it was opened by.

import { Refusal } from "../net/socket.js";
import { go } from "../router.js";
import { recall, remember } from "../storage.js";
import { Tree } from "./tree.js";

/**
 * @typedef {object} Study
 * @property {Api.Terms} terms
 * @property {(string | null)[]} players
 * @property {Api.GameSource | null} source What names the game to the server, if not its moves.
 * @property {string} sourceMoves The moves that the game had when it was opened.
 * @property {Tree} tree
 * @property {boolean} isReviewed
 * @property {string | null} [title]
 * @property {{ Result: string | null, Reason: string }} [ending] The tags that say how the game ended.
 * @property {Api.Saved | null} [saved] The saved study that it is.
 * @property {boolean} [isChanged] Whether it has been edited since it was opened or saved.
 */

/** The server's limit. A far longer message would end the connection. */
export const MOST_BYTES = 32_000;
const MOST_KEPT = 12;
/** A browser has room for about 2.5 million. */
const MOST_CHARACTERS = 1_500_000;

/** A line's moves as one text, to compare. @param {Api.Position[]} plies From the start. */
export const movesOf = (plies) => String(plies.slice(1).map(({ view }) => view.last?.move));

/** Newest first. Each is a line with its address and a line of JSON. */
function kept() {
  const lines = recall("study")?.split("\n") ?? [];
  return lines.flatMap((line, index) => (index % 2 === 0 ? `${line}\n${lines[index + 1]}` : []));
}

/** Boards that were only looked at make way first. @param {string} address @param {Study} study */
export function keep(address, study) {
  const others = kept().filter((entry) => !entry.startsWith(`${address}\n`));
  const isChanged = (/** @type {string} */ entry) => Number(entry.includes('"isChanged":true'));
  const entries = [`${address}\n${JSON.stringify(study)}`, ...others.sort((a, b) => isChanged(b) - isChanged(a))];
  while (entries.length > MOST_KEPT || (entries.length > 1 && entries.join("\n").length > MOST_CHARACTERS))
    entries.pop();
  remember("study", entries.join("\n"));
}

/** @param {string} address @returns {Study | null} */
export function restore(address) {
  const entry = kept().find((entry) => entry.startsWith(`${address}\n`));
  if (!entry) return null;
  const study = JSON.parse(entry.slice(address.length));
  const tree = new Tree(study.tree.nodes, study.tree.at);
  // Release 0.1 did not store `sourceMoves`.
  return { sourceMoves: movesOf(tree.mainPlies), ...study, tree };
}

/** @param {Api.Line} line @param {Study["source"]} source @returns {Study} */
export function studyOf(line, source) {
  const { game, variant, players, plies, title, saved, result, score } = line;
  const about = { players, title, saved, ending: result ? { Result: score, Reason: result.reason } : undefined };
  return {
    ...about,
    terms: { game, variant },
    source,
    sourceMoves: movesOf(plies),
    tree: Tree.of(line),
    isReviewed: false,
  };
}

/** All of it, as a text for the server to read. @param {Study} study */
export function textOf({ terms, players, title, ending, sourceMoves, tree }) {
  const tags = {
    Event: title,
    Player1: players[0],
    Player2: players[1],
    Game: terms.game,
    Variant: terms.variant,
    Position: tree.nodes[0].position,
    ...(movesOf(tree.mainPlies) === sourceMoves && ending),
  };
  const lines = Object.entries(tags).flatMap(([name, value]) => (value ? `[${name} ${JSON.stringify(value)}]` : []));
  const text = [...lines, tree.write()].join("\n");
  if (new Blob([text]).size > MOST_BYTES)
    throw new Refusal({
      code: "limit",
      message: `a study has at most ${MOST_BYTES} bytes; delete a variation or a comment`,
    });
  return text;
}

/** @param {Api.Saved} saved */
export const studyPath = ({ study }) => `/s/${study}`;

/** The address of a position's analysis. @param {Api.Terms} terms @param {string} position */
export const analysisPath = ({ game, variant }, position) =>
  `/analysis?${new URLSearchParams({ game, variant, position })}`;

/** Opens the analysis board on a line. @param {Api.Line} line @param {string} [text] What it was read from. */
export function openStudy(line, text) {
  const { game, variant, plies } = line;
  // Many games start from one position, so each gets an address of its own.
  const path = `${analysisPath(line, plies[0].position)}&study=${Date.now().toString(36)}`;
  keep(path.slice(path.indexOf("?")), studyOf(line, text && plies.length > 1 ? { text, game, variant } : null));
  go(path);
}
