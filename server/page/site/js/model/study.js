// What is on the analysis board. The browser keeps the last one, with the address that it was opened by.

import { go } from "../router.js";
import { recall, remember } from "../storage.js";
import { Tree } from "./tree.js";

/**
 * @typedef {object} Study
 * @property {Api.Terms} terms
 * @property {(string | null)[]} players
 * @property {{ match?: string, text?: string } | null} source What names the game to the server, if not its moves.
 * @property {Tree} tree
 * @property {boolean} isReviewed
 */

/** A study that is about to be opened, which the closing of another must not replace. @type {Study | null} */
let opening = null;

/** @param {string} address @param {Study} study */
export function keep(address, study) {
  remember("study", `${address}\n${JSON.stringify(study)}`);
}

/** @param {string} address @returns {Study | null} */
export function restore(address) {
  const fresh = opening;
  opening = null;
  const [kept, json] = recall("study")?.split("\n") ?? [];
  if (fresh || kept !== address) return fresh;
  const study = JSON.parse(json);
  return { ...study, tree: new Tree(study.tree.nodes, study.tree.at) };
}

/** The address of a position's analysis. @param {Api.Terms} terms @param {string} position */
export const analysisPath = ({ game, variant }, position) =>
  `/analysis?${new URLSearchParams({ game, variant, position })}`;

/** Opens the analysis board on a line. @param {Api.Line} line @param {string} [text] What it was read from. */
export function openStudy(line, text) {
  const { game, variant, players, plies } = line;
  const source = text && plies.length > 1 ? { text, game, variant } : null;
  opening = { terms: { game, variant }, players, source, tree: Tree.of(line), isReviewed: false };
  go(analysisPath(line, plies[0].position), { again: true });
}
