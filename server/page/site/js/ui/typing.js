// Tells text from a screen's own keys. A field can go in the middle of a word, as when its writer is muted or a round
// begins, and the rest of the word must not be played as moves.

/** With a pause this long, the visitor has stopped typing. */
const PAUSE_MS = 1500;

/** When the latest letter of some text came, unless another key or a tap has come since. */
let typedAt = -Infinity;

/** The same for a key that a screen has had. */
let pressedAt = -Infinity;

addEventListener("pointerdown", () => (typedAt = pressedAt = -Infinity));

/** The screen is about to change unasked, and the keys that are on their way are not meant for the next. */
export const interrupt = () => (typedAt = pressedAt);

/** It must be told of every key. @param {KeyboardEvent} event */
export function isTyping({ target, key, timeStamp }) {
  const isIn = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector) !== null;
  const isText = isIn("input, textarea") || timeStamp - typedAt < PAUSE_MS;
  const endsText = ["Enter", "Escape", "Tab"].includes(key);
  typedAt = isText && !endsText ? timeStamp : -Infinity;
  pressedAt = endsText ? -Infinity : timeStamp;
  return isText || isIn("select, dialog");
}
