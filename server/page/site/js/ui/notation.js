// What the points of a Morris board are called. The server writes moves with letters, and this renames them.

import { recall, remember } from "../storage.js";
import { choices } from "./widgets.js";

/** The side of the board that has coordinates. */
const LARGE = 7;

const wantsLetters = () => recall("points") === "letters";

/** @param {Api.View} view @returns {view is Api.Morris} */
export const hasCoordinates = (view) => view.game === "morris" && view.side === LARGE && !wantsLetters();

/** @param {number} column */
export const fileName = (column) => String.fromCharCode(97 + column);

/** @param {number} row */
export const rankName = (row) => String(LARGE - row);

/** A point, a move or a line, with its points as the player calls them. @param {string} text @param {Api.View} view */
export function withPoints(text, view) {
  if (!hasCoordinates(view)) return text;
  return text.replace(/\b[a-x]\b/g, (letter) => fileName(view.points[letter][1]) + rankName(view.points[letter][0]));
}

/**
 * The engine's move, as a list would have it once it is played in `view`.
 * @param {{ best_text: string | null, action: Api.Action | null }} advice @param {Api.View} view
 */
export function adviceText({ best_text, action }, view) {
  const to = action && "to" in action && action.to;
  const captures = view.game === "onitama" && view.pieces.some(({ square }) => square === to);
  return best_text && withPoints(captures ? best_text.replace("-", "×") : best_text, view);
}

/** A sentence has "a" as a word too, so the server writes it both ways. @param {Api.TurningPoint} [point] */
export const turningText = (point) => (wantsLetters() ? point?.text : point?.coordinates_text);

export const pointsChoice = () =>
  choices(
    "Points of the larger Morris board",
    { coordinates: "a7 to g1", letters: "a to x" },
    wantsLetters() ? "letters" : "coordinates",
    (naming) => remember("points", naming === "letters" ? naming : null),
  );
