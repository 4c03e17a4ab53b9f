// How the page says things.

/** The server's messages are clauses. @param {string} text */
export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {string | null | undefined} clock As the server writes it, such as `5+3` or `3d`. */
export const isInDays = (clock) => clock?.endsWith("d") ?? false;

/** @param {string | null | undefined} clock */
export const timeControl = (clock) => (isInDays(clock) ? `${counted(parseInt(clock ?? ""), "day")} a turn` : clock);

/** @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {number} seat */
export const sideName = (seat) => `Player ${seat}`;

/** The day in the visitor's own zone and manner. @param {number} seconds Since 1970. */
export const dateText = (seconds) => new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {(string | null)[]} seats */
export const versus = (seats) => seats.map((name) => name ?? "…").join(" v ");

/** The server's score, as it is printed: `1–0`, `½–½`. @param {string} score */
export const scoreText = (score) => score.replaceAll("1/2", "½").replace("-", "–");
