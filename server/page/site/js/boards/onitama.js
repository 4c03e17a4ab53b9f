// An Onitama table: a paper mat in a lacquer frame, and five cards that face their owners.

import { h } from "../dom.js";
import { sprite } from "./diagram.js";

/** @import { Marks, Place, Point, Scene } from "./diagram.js" */

const BOARD = 700;
const FRAME = 30;
const CARD = { width: 224, height: 132, gap: 10 };
const ROW = CARD.height + 14;
const SIDES = ["blue", "red"];

/** A card's place has this id. @param {string} name */
export const cardId = (name) => `card:${name}`;

/** @param {Api.Cell} step */
function stepText([row, column]) {
  const along = row && `${Math.abs(row)} ${row < 0 ? "forward" : "back"}`;
  const across = column && `${Math.abs(column)} ${column < 0 ? "left" : "right"}`;
  return [along, across].filter(Boolean).join(" and ");
}

/** Its steps, in words. @param {Api.Card} card */
export const describeCard = ({ steps }) => steps.map(stepText).join("; ");

/** @param {Api.Card} card @param {Point} centre @param {boolean} isFar @param {(string | false)[]} classes */
function cardView({ name, stamp, steps }, { x, y }, isFar, classes) {
  const square = 22;
  /** @param {Api.Cell} step */
  const cell = ([row, column]) => `M${-56 + column * square} ${-10 + row * square}h20v20h-20z`;
  return h(
    "g.card",
    { key: name, class: classes, style: `transform:translate(${x}px,${y}px) rotate(${isFar ? 180 : 0}deg)` },
    h("rect.paper", { x: -CARD.width / 2, y: -CARD.height / 2, width: CARD.width, height: CARD.height, rx: 10 }),
    h("use", { href: "#card-face" }),
    h("path.steps", { d: steps.map(cell).join("") }),
    h(
      "g",
      { transform: `translate(60 0) rotate(${isFar ? 180 : 0})` },
      sprite(`stamp-${stamp}`, { x: 0, y: -20 }, 50),
      h("text", { y: 34, class: name.length > 5 && "long" }, name),
    ),
  );
}

/** A card by itself. @param {Api.Card} card @param {string} [kind] Its class. */
export function cardPicture(card, kind = "") {
  const centre = { x: CARD.width / 2, y: CARD.height / 2 };
  const frame = { viewBox: `0 0 ${CARD.width} ${CARD.height}`, "aria-hidden": true };
  return h("svg.board", frame, cardView(card, centre, false, [kind]));
}

/**
 * Where a card lies: slots 0 and 1 are a hand, and 2 is the spare, beside whoever gets it next.
 * @param {number} slot @param {boolean} isFar @param {boolean} wide
 */
function cardCentre(slot, isFar, wide) {
  const side = isFar ? -1 : 1;
  if (wide) return { x: BOARD + 14 + CARD.width / 2, y: BOARD / 2 + side * (2 - slot) * (CARD.height + CARD.gap) };
  const x = [CARD.width / 2 + 3, CARD.width * 1.5 + CARD.gap + 3, BOARD - CARD.width / 2 - 3][slot];
  return { x, y: ROW + BOARD / 2 + side * (BOARD / 2 + 10 + CARD.height / 2) };
}

/** @param {Api.Onitama} view @param {Marks} marks @returns {Scene} */
export function onitamaScene(view, { flipped = false, wide = false, cards = [], advice }) {
  const { size } = view;
  const unit = (BOARD - 2 * FRAME) / size;
  const top = wide ? 0 : ROW;
  const indices = Array.from({ length: size }, (_, index) => index);
  const file = (/** @type {number} */ column) => String.fromCharCode(97 + (flipped ? size - 1 - column : column));
  const rank = (/** @type {number} */ row) => (flipped ? row + 1 : size - row);
  const middle = (/** @type {number} */ index) => FRAME + (index + 0.5) * unit;
  const artOf = (/** @type {number} */ seat, /** @type {boolean} */ master) => `${master ? "master" : "monk"}-${seat}`;

  /** @type {Place[]} */
  const squares = indices.flatMap((row) =>
    indices.map((column) => {
      const id = file(column) + rank(row);
      const found = view.pieces.find(({ square }) => square === id);
      const temple = SIDES[view.temples.indexOf(id)];
      const content = found ? `${SIDES[found.seat - 1]} ${found.master ? "master" : "monk"}` : "empty";
      const label = `${id}, ${content}${temple ? `, ${temple} temple` : ""}`;
      const piece = found && { seat: found.seat, art: artOf(found.seat, found.master), reach: found.reach };
      return { id, x: middle(column), y: top + middle(row), label, piece };
    }),
  );

  const dealt = [
    ...view.hands.flatMap((hand, side) => hand.map((card, slot) => ({ card, slot, seat: side + 1 }))),
    { card: view.spare, slot: 2, seat: view.turn },
  ];
  // In a fixed order, each card keeps its element, and so glides to its next place.
  dealt.sort((a, b) => a.card.name.localeCompare(b.card.name));
  const laid = dealt.map(({ card, slot, seat }) => {
    const isFar = (seat === 1) !== flipped;
    const centre = cardCentre(slot, isFar, wide);
    const holder = slot === 2 ? "spare" : SIDES[seat - 1];
    const label = `${card.name}, ${holder} card: ${describeCard(card)}`;
    const classes = [holder, cards.includes(card.name) && "chosen", advice?.card === card.name && "hinted"];
    return { place: { id: cardId(card.name), ...centre, ...CARD, label }, tag: cardView(card, centre, isFar, classes) };
  });

  const inner = size * unit;
  const rules = indices
    .slice(1)
    .map((at) => `M${FRAME + at * unit} ${FRAME}v${inner}M${FRAME} ${FRAME + at * unit}h${inner}`);
  const ground = h(
    "g.onitama",
    h(
      "g",
      { transform: `translate(0 ${top})` },
      h("use", { href: "#mat", width: BOARD, height: BOARD }),
      h("path.rule", { d: rules.join("") }),
      indices.map((index) => [
        h("text.label", { x: middle(index), y: BOARD - 9 }, file(index)),
        h("text.label", { x: FRAME / 2, y: middle(index) + 6 }, rank(index)),
      ]),
    ),
    squares.map(
      (place) => view.temples.includes(place.id) && sprite(`temple-${view.temples.indexOf(place.id) + 1}`, place, unit),
    ),
    laid.map(({ tag }) => tag),
  );
  const capture = view.notes.find((note) => note.kind === "capture");
  return {
    width: wide ? BOARD + 18 + CARD.width : BOARD,
    height: wide ? BOARD : BOARD + 2 * ROW,
    unit,
    isRound: false,
    ground,
    places: [...squares, ...laid.map(({ place }) => place)],
    taken: capture ? { id: capture.square, art: artOf(view.turn, capture.master) } : null,
  };
}
