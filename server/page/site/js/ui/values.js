// The engine's values in words. A value is `win N`, `loss N`, `draw` or `eval N`, for the side to act.

import { counted } from "./words.js";

/** An estimate within this many hundredths of a piece is called even. */
const EVEN = 5;

/** @param {string} value */
function parse(value) {
  const [kind, amount = 0] = value.split(" ");
  // A result counts the turns of both sides, and a player counts their own.
  return { kind, figure: kind === "eval" ? Number(amount) : Math.ceil(Number(amount) / 2) };
}

/** From -1, lost, to 1, won. @param {{ turn: Api.Seat, advantage: number }} of @param {Api.Seat} seat */
export const advantageOf = ({ turn, advantage }, seat) => (turn === seat ? advantage : -advantage);

/** @param {{ value: string, turn: Api.Seat }} of @param {(seat: Api.Seat) => string} nameOf */
export function valueText({ value, turn }, nameOf) {
  const { kind, figure } = parse(value);
  const isForMover = kind === "win" || (kind === "eval" && figure > 0);
  const leader = nameOf(isForMover === (turn === 1) ? 1 : 2);
  if (kind === "draw") return "A draw with best play";
  if (kind !== "eval") return figure === 0 ? `${leader} has won` : `${leader} can win in ${counted(figure, "turn")}`;
  return Math.abs(figure) < EVEN ? "Even" : `${leader} is ahead by ${(Math.abs(figure) / 100).toFixed(1)}`;
}

/** A value as it fits on a board (`W5`, `L4`, `=`, `+0.3`), and as it is read out. @param {string} value */
export function valueLabel(value) {
  const { kind, figure } = parse(value);
  if (kind === "win") return { text: `W${figure}`, words: `wins in ${figure}`, tone: "win" };
  if (kind === "loss") return { text: `L${figure}`, words: `loses in ${figure}`, tone: "loss" };
  if (kind === "draw") return { text: "=", words: "draws", tone: "even" };
  const sign = Math.abs(figure) < EVEN ? "" : figure > 0 ? "+" : "−";
  const text = sign + (Math.abs(figure) / 100).toFixed(1);
  return { text, words: text, tone: "even" };
}
