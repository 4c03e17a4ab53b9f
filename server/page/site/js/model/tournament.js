// What the page works out from a `tournament` event.

/** A match's board, if an arbiter has ruled its result. @param {Api.Tournament | undefined} tournament @param {string} id */
export const ruledBoard = (tournament, id) =>
  tournament?.pairings.flatMap(({ boards }) => boards).find(({ match, ruled }) => ruled && match === id);

/** Whether someone is in a running Swiss, but not in its present round. @param {Api.Tournament} tournament @param {string} name */
export function isLatecomer({ stage, format, standings, pairings }, name) {
  const round = pairings.at(-1);
  if (stage !== "running" || format !== "swiss" || !round) return false;
  const isPaired = round.byes.includes(name) || round.boards.some(({ seats }) => seats.includes(name));
  return !isPaired && standings.some((row) => row.name === name && !row.withdrawn);
}
