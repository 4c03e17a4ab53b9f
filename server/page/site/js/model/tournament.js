// What the page works out from a `tournament` event.

/** The result that an arbiter has given a match, if any. @param {Api.Tournament | undefined} tournament @param {string} id */
export const rulingOf = (tournament, id) =>
  tournament?.pairings.flatMap(({ boards }) => boards).find(({ match, ruled }) => ruled && match === id)?.result;

/** Whether someone is in a running Swiss, but not in its present round. @param {Api.Tournament} tournament @param {string} name */
export function isLatecomer({ stage, format, standings, pairings }, name) {
  const round = pairings.at(-1);
  if (stage !== "running" || format !== "swiss" || !round) return false;
  const isPaired = round.byes.includes(name) || round.boards.some(({ seats }) => seats.includes(name));
  return !isPaired && standings.some((row) => row.name === name && !row.withdrawn);
}
