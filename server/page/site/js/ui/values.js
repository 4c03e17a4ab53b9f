// The engine's values in words. A value is `win N`, `loss N`, `draw` or `eval N`, for the side to act.

import { counted } from "./words.js";

/** An estimate within this many hundredths of a piece is called even. */
const EVEN = 25;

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

/** The class that colours a value. @param {string} value */
export const toneOf = (value) => parse(value).kind;
