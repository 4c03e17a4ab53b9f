// Drops the taps that nobody meant, for all controls at once: the second of a double tap, and one that lands where
// a control has only just come, gone or changed. A control with `data-repeats` can be tapped again and again.

/** A tap was aimed at what the screen showed this long before. */
const AIM_MS = 400;
/** A control that has moved by less than this is still where it was. */
const SHIFT_PIXELS = 8;
const CONTROLS = "a, button, input[type=radio], svg.board";

const touchScreen = matchMedia("(any-pointer: coarse)");

/** Where controls have lately changed. @type {{ box: DOMRect, at: number }[]} */
let changes = [];
/** The controls as the visitor last saw them, unless they have scrolled since. @type {ReturnType<typeof measure> | null} */
let seen = null;
/** @type {PointerEvent | undefined} */
let press;
/** @type {{ control: Element, at: number, wasDropped: boolean } | undefined} */
let lastTap;

/** Whether it is on the screen, and neither covered nor scrolled out of its list. @param {Element} control @param {DOMRect} box */
function isExposed(control, { left, right, top, bottom }) {
  if (bottom <= 0 || top >= innerHeight) return false;
  const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
  return control.contains(document.elementFromPoint((left + right) / 2, y));
}

/** The controls that can be tapped, each with its place and its words. */
function measure() {
  /** @type {Map<Element, { box: DOMRect, words: string | null }>} */
  const found = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    const box = control.getBoundingClientRect();
    // What is on a board is the game's to change.
    const words = control.matches(".board") ? "" : (control.getAttribute("aria-label") ?? control.textContent);
    if (isExposed(control, box)) found.set(control, { box, words });
  }
  return found;
}

/** The boxes of the controls in `one` that are not the same in `other`. @param {ReturnType<typeof measure>} one @param {ReturnType<typeof measure>} other */
function differences(one, other) {
  return [...one].flatMap(([control, { box, words }]) => {
    const twin = other.get(control);
    const isSame = twin?.words === words && Math.hypot(twin.box.x - box.x, twin.box.y - box.y) < SHIFT_PIXELS;
    return isSame ? [] : box;
  });
}

/** Runs a drawing, and notes where it has changed the controls. @param {() => void} draw */
export function notingChanges(draw) {
  if (!touchScreen.matches) return draw();
  // A handler may have closed a dialog or scrolled already, which is a change too.
  const before = seen ?? measure();
  draw();
  const after = measure();
  seen = after;
  const at = performance.now();
  const boxes = [...differences(before, after), ...differences(after, before)];
  changes = [...changes.filter((change) => at - change.at < 10 * AIM_MS), ...boxes.map((box) => ({ box, at }))];
}

/** @param {PointerEvent} press */
const hasJustChanged = ({ clientX: x, clientY: y, timeStamp }) =>
  changes.some(
    ({ box, at }) => at > timeStamp - AIM_MS && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
  );

/** @param {MouseEvent} click @param {PointerEvent} press @param {Element} control */
function isUnmeant(click, press, control) {
  const last = lastTap?.control === control ? lastTap : undefined;
  const mayRepeat = last && !last.wasDropped && control.closest("[data-repeats]");
  if (press.pointerType === "mouse") return click.detail > 1 && !mayRepeat;
  const isSecond = last && press.timeStamp - last.at < AIM_MS;
  return (isSecond && !mayRepeat) || hasJustChanged(press);
}

export function dropUnmeantTaps() {
  /** @param {PointerEvent} event */
  const notePress = (event) => {
    press = event;
    if (touchScreen.matches) seen ??= measure();
  };
  addEventListener("pointerdown", notePress, { capture: true });
  addEventListener("scroll", () => (seen = null), { capture: true, passive: true });
  /** @param {MouseEvent} click */
  const judge = (click) => {
    const control = click.target instanceof Element && click.target.closest(`[data-place], ${CONTROLS}`);
    // A click that a key or a screen reader has made has no count.
    if (!control || !press || click.detail === 0) return;
    lastTap = { control, at: press.timeStamp, wasDropped: isUnmeant(click, press, control) };
    if (!lastTap.wasDropped) return;
    click.preventDefault();
    click.stopImmediatePropagation();
  };
  addEventListener("click", judge, { capture: true });
}
