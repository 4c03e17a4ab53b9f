// Draws a Morris or Onitama position. The game's module lays out a Scene, and this adds the pieces and the marks.

import { h } from "../dom.js";

/**
 * @import { Child, Props } from "../dom.js"
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ seat: Api.Seat, art: string, reach: string[] }} Piece
 * @typedef {Point & { id: string, label: string, piece?: Piece, width?: number, height?: number }} Place
 *   Something that can be chosen, by its centre. It is `unit` wide and high unless it says otherwise.
 *
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {number} unit The size of a piece.
 * @property {boolean} isRound Whether a place is a point, and not a square.
 * @property {Child} ground
 * @property {Place[]} places
 * @property {{ id: string, art: string } | null} taken The piece that the last action took.
 *
 * @typedef {object} Marks
 * @property {boolean} [flipped] Seat 1 is at the bottom.
 * @property {boolean} [wide] Cards lie beside the board.
 * @property {number} [motion] The last action is animated once for each value of this.
 * @property {boolean} [dropped] The last action was dragged, so its piece does not slide.
 * @property {string | null} [selected]
 * @property {string[]} [cards] The cards that are chosen, or that are to be chosen from.
 * @property {string[]} [targets] Where a choice can go.
 * @property {string[]} [threats] Where the selected piece of the other side could go.
 * @property {Partial<Api.Move> | null} [planned] A premove, or a move that is on its way.
 * @property {Api.Move | null} [advice]
 * @property {Map<string, { text: string, words: string, tone: string }>} [labels] A value for each of these places.
 * @property {(Point & { id: string }) | null} [lifted] A piece that is held away from its place.
 */

/** @param {string} name @param {Point} centre @param {number} size @param {Props} [props] */
export const sprite = (name, { x, y }, size, props) =>
  h("use", { href: `#${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size, ...props });

/** @param {Point} from @param {Point} to */
export const slideStyle = (from, to) => `--dx:${from.x - to.x}px;--dy:${from.y - to.y}px`;

/** @param {Point} from @param {Point} to @param {number} unit */
function arrow(from, to, unit) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) / unit;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return h("path.arrow", {
    d: `M.2-.08H${length - 0.42}v-.16L${length - 0.04} 0l-.38.24v-.16H.2z`,
    transform: `translate(${from.x} ${from.y}) rotate(${angle}) scale(${unit})`,
  });
}

/** @param {Api.Morris | Api.Onitama} view @param {Scene} scene @param {Marks} marks @returns {Child} */
export function diagram(view, { unit, isRound, ground, places, taken }, marks) {
  /** @type {Api.Move | null} */
  const last = view.last;
  const { motion, lifted, planned, advice } = marks;
  const byId = new Map(places.map((place) => [place.id, place]));
  /** Draws at a place, if there is one. @param {string | null | undefined} id @param {(place: Place) => Child} draw */
  const at = (id, draw) => {
    const place = byId.get(id ?? "");
    return place && draw(place);
  };
  /** @param {string} kind @param {string | null | undefined} id */
  const shade = (kind, id) =>
    at(id, ({ x, y }) => {
      if (isRound) return h(`circle.${kind}`, { cx: x, cy: y, r: unit * 0.56 });
      return h(`rect.${kind}`, { x: x - unit / 2, y: y - unit / 2, width: unit, height: unit });
    });
  /** @param {string} kind @param {string} id */
  const aim = (kind, id) =>
    at(id, (place) => {
      if (isRound && place.piece) return h("circle.ring", { cx: place.x, cy: place.y, r: unit * 0.46 });
      return sprite(`${kind}${place.piece ? "-piece" : ""}`, place, unit * (isRound ? 1.2 : 1));
    });

  /** @param {Place} place */
  const piece = (place) => {
    if (!place.piece) return null;
    const hasArrived = motion !== undefined && !marks.dropped && place.id === last?.to;
    const origin = byId.get(last?.from ?? "");
    return sprite(place.piece.art, place, unit, {
      key: hasArrived ? `arrived ${motion}` : place.id,
      class: [hasArrived && (origin ? "slide" : "land"), place.id === lifted?.id && "faint"],
      style: hasArrived && origin && slideStyle(origin, place),
    });
  };
  /** @param {Place} place @param {{ text: string, tone: string }} label */
  const tag = ({ x, y, piece, height }, { text, tone }) => {
    const scale = height ? 1.2 : Math.min(1.15, unit / 72);
    const drop = height ? height * 0.4 : piece ? unit * 0.34 : 0;
    const props = { class: tone, transform: `translate(${x} ${y + drop}) scale(${scale})` };
    return h("g.worth", props, h("rect", { x: -31, y: -16, width: 62, height: 32, rx: 16 }), h("text", { y: 8 }, text));
  };
  const standing = places.filter(({ id }) => id !== last?.to);
  const heldArt = byId.get(lifted?.id ?? "")?.piece?.art;
  const adviceFrom = byId.get(advice?.from ?? "");

  return [
    ground,
    h(
      "g.shades",
      [last?.from, last?.to].map((id) => shade("last", id)),
      [planned?.from, planned?.to, planned?.remove].map((id) => shade("planned", id)),
      shade("selected", marks.selected),
      at(last?.remove, (place) => sprite("removed", place, unit)),
    ),
    h(
      "g.pieces",
      motion !== undefined &&
        taken &&
        at(taken.id, (place) => sprite(taken.art, place, unit, { key: motion, class: "vanish" })),
      standing.map(piece),
      at(last?.to, piece),
    ),
    h(
      "g.aims",
      marks.targets?.map((id) => aim("target", id)),
      marks.threats?.map((id) => aim("threat", id)),
      adviceFrom ? at(advice?.to, (to) => arrow(adviceFrom, to, unit)) : shade("advised", advice?.to ?? advice?.remove),
      [...(marks.labels ?? [])].map(([id, label]) => at(id, (place) => tag(place, label))),
      lifted && heldArt && sprite(heldArt, lifted, unit * 1.1, { key: "held" }),
    ),
  ];
}
