// How the page says things.

/** The server's messages are clauses. @param {string} text */
export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {Api.Game} game @param {Api.Seat} seat */
export const sideName = (game, seat) => (game === "morris" ? ["White", "Black"] : ["Blue", "Red"])[seat - 1];

/** @param {(string | null)[]} seats */
export const versus = (seats) => seats.map((name) => name ?? "…").join(" v ");

/** @param {Api.Result} result */
export const isDraw = ({ winner, reason }) =>
  !winner && ["repetition", "no_progress", "move_limit", "agreed", "ruling"].includes(reason);

/** @param {Api.Result} result */
export function score(result) {
  if (result.winner) return result.winner === 1 ? "1–0" : "0–1";
  return isDraw(result) ? "½–½" : "0–0";
}

/** @param {Api.TournamentInfo} info */
export const formatText = (info) => (info.format === "swiss" ? "Swiss" : "Round robin");

/** @param {Api.TournamentInfo & Partial<Api.Tournament>} info */
export function stageText({ stage, round, rounds, paused, cancelled }) {
  const running = `Round ${round || 1} of ${rounds}${paused ? ", then paused" : ""}`;
  return { open: "Open for entries", running, finished: cancelled ? "Cancelled" : "Finished" }[stage];
}
