// A Morris or Onitama board that can be played on, by tap, drag or keyboard. It is given a position, not a match.

import { h } from "../dom.js";
import { hasCoordinates, withPoints } from "../ui/notation.js";
import { toneOf } from "../ui/values.js";
import { diagram } from "./diagram.js";
import { cardId } from "./onitama.js";
import { Picker } from "./picker.js";
import { sceneOf } from "./picture.js";

/**
 * @import { Marks, Place, Point } from "./diagram.js"
 * @typedef {object} Showing
 * @property {Api.View} view
 * @property {string} position
 * @property {number} ply A rise by one animates the last action.
 * @property {boolean} active The legal actions can be played.
 * @property {Api.Seat | null} [premover] The seat that may plan a move while it waits.
 * @property {string} [pending] The move that is on its way to the server.
 * @property {Api.Action | null} [advice]
 * @property {Pick<Api.Valued, "move" | "action" | "value" | "value_label" | "value_text">[]} [values] Best first.
 * @property {boolean} [isEditing] Any place can be chosen, so none is marked.
 * @property {boolean} [flipped]
 * @property {boolean} [wide]
 */

/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};
const DRAG_PIXELS = 6;
/** A finger that has slid by less than this has tapped, even if it ends on the next square. */
const SLIP_PIXELS = 15;

/** Where a pointer is, in the units of the drawing that handles it. @param {MouseEvent} event */
export function pointerAt({ currentTarget, clientX, clientY }) {
  const toScreen = /** @type {SVGSVGElement} */ (currentTarget).getScreenCTM();
  return new DOMPoint(clientX, clientY).matrixTransform(toScreen?.inverse());
}

/** @param {Api.Action | null | undefined} action @returns {Api.Move | undefined} */
const asMove = (action) => (!action || "key" in action ? undefined : action);

/** How far a pointer has come, in pixels. @param {Point} start @param {MouseEvent} event */
const slide = (start, { clientX, clientY }) => Math.hypot(clientX - start.x, clientY - start.y);

/** @param {Place[]} places @param {(place: Place) => number} cost */
const cheapest = (places, cost) =>
  places.filter((place) => cost(place) < Infinity).sort((a, b) => cost(a) - cost(b))[0];

export class Board {
  #picker;
  #showing;
  #view;
  #scene;
  /** @type {number | undefined} */
  #motion;
  /** The place that Tab stops at. @type {string | undefined} */
  #cursor;
  /** A press on a piece, which becomes a drag once it has a position. @type {{ id: string, start: Point, at?: Point } | null} */
  #press = null;
  /** The move that was last made by dragging. @type {{ from: string, to: string } | null} */
  #drop = null;
  /** The last press was a drag. After a short one, a touch screen sends a click too. */
  #wasDragged = false;
  /** The last key, which may begin a point's coordinates. */
  #typed = "";

  /** @param {Api.View} view @param {(move: string) => void} play */
  constructor(view, play) {
    if (view.game === "tribe") throw new Error("the desert has a board of its own");
    this.#picker = new Picker((action) => play(action.move));
    this.#view = view;
    this.#scene = sceneOf(view, {});
    this.#showing = /** @type {Showing} */ ({ view, position: "", ply: NaN, active: false });
  }

  /** @param {Showing} showing */
  update(showing) {
    const { view, ply, active, premover } = showing;
    if (view.game === "tribe") return;
    const picker = this.#picker;
    const owner = this.#place(picker.selected)?.piece?.seat;
    if (ply !== this.#showing.ply || showing.position !== this.#showing.position) {
      this.#motion = ply === this.#showing.ply + 1 ? ply : undefined;
      if (view.last?.from !== this.#drop?.from || view.last?.to !== this.#drop?.to) this.#drop = null;
      if (this.#motion === undefined) picker.clear();
    }
    this.#showing = showing;
    this.#view = view;
    this.#scene = sceneOf(view, { flipped: showing.flipped, wide: showing.wide });
    if (this.#place(picker.selected)?.piece?.seat !== owner) picker.selected = null;
    if (active) picker.offer(view.legal);
    else picker.wait(premover ? this.#plans(premover) : []);
  }

  /** What the player is to do. */
  prompt() {
    const view = this.#view;
    if (view.game === "morris") {
      if (view.phase === "put" && view.legal.some(({ from }) => from)) return "Put a man, or move one.";
      return { put: "Put a man on an empty point.", move: "Move a man.", remove: "A mill! Remove an opposing man." }[
        view.phase
      ];
    }
    if (this.#picker.ambiguous.length > 0) return "Both cards go there. Choose the one to use.";
    return view.legal.some(({ to }) => to)
      ? "Move a piece with one of your cards."
      : "No move: choose a card to pass with.";
  }

  /** @param {KeyboardEvent} event */
  key({ key }) {
    const view = this.#view;
    const name = (hasCoordinates(view) ? this.#typed : "") + key.toLowerCase();
    const point = this.#scene.places.find(({ id }) => withPoints(id, view) === name);
    this.#typed = key.toLowerCase();
    const card = view.game === "onitama" && view.hands[this.#seat() - 1][Number(key) - 1];
    if (key === "Escape") this.#picker.clear();
    else if (point) this.#picker.pick(point);
    else if (card) this.#pickCard(card.name);
    else return false;
    return true;
  }

  view() {
    const marks = this.#marks();
    const scene = sceneOf(this.#view, marks);
    const { active, premover } = this.#showing;
    return h(
      "svg.board",
      {
        class: (active || premover) && "playable",
        viewBox: `0 0 ${scene.width} ${scene.height}`,
        role: "group",
        "aria-label": "Board. Arrow keys move, and Enter chooses.",
        onpointerdown: () => (this.#wasDragged = false),
        onpointermove: (/** @type {PointerEvent} */ event) => this.#drag(event),
        onpointerup: (/** @type {PointerEvent} */ event) => this.#release(event),
        onpointercancel: () => (this.#press = null),
      },
      h("g", { "aria-hidden": true }, diagram(this.#view, scene, marks)),
      h(
        "g.places",
        scene.places.map((place) => this.#placeView(place, marks)),
      ),
    );
  }

  /** @returns {Marks} */
  #marks() {
    const { selected, card, ambiguous, premove, targets } = this.#picker;
    const { flipped, wide, advice, pending } = this.#showing;
    const view = this.#view;
    const piece = this.#place(selected)?.piece;
    const isOwn = !piece || targets.length > 0 || piece.seat === this.#seat();
    const isPutting = !selected && view.game === "morris" && !(view.phase === "remove" && this.#showing.active);
    const drop = this.#drop;
    const landing = (pending || ambiguous.length > 0) && drop && this.#place(drop.to);
    const held = this.#press?.at && { id: this.#press.id, x: this.#press.at.x, y: this.#press.at.y };
    return {
      flipped,
      wide,
      advice: asMove(advice),
      selected,
      motion: this.#motion,
      dropped: drop !== null && drop.to === view.last?.to,
      cards: [card, premove?.card, ...ambiguous.map((action) => action.card)].flatMap((name) => name ?? []),
      labels: this.#labels(),
      targets: isPutting || this.#showing.isEditing || ambiguous.length > 0 ? [] : targets,
      threats: isOwn && (this.#showing.active || this.#showing.premover) ? [] : piece?.reach,
      planned: premove ?? ambiguous[0] ?? view.legal.find(({ move }) => move === pending),
      lifted: held ?? (landing ? { ...landing, id: drop.from } : null),
    };
  }

  /** The best value that each place leads to: the pieces' at first, and the destinations' once one is chosen. */
  #labels() {
    const { selected, card, ambiguous } = this.#picker;
    /** @type {NonNullable<Marks["labels"]>} */
    const labels = new Map();
    for (const { move, value, value_label, value_text, ...valued } of this.#showing.values ?? []) {
      const action = asMove(valued.action) ?? { move };
      const isAsked = ambiguous.some((one) => one.move === move);
      const isExcluded = (card && card !== action.card) || (selected && selected !== action.from);
      if (isExcluded || (ambiguous.length > 0 && !isAsked)) continue;
      const place = selected ? action.to : (action.from ?? action.to ?? action.remove);
      const id = (!isAsked && place) || cardId(action.card ?? "");
      if (!labels.has(id)) labels.set(id, { text: value_label, words: value_text, tone: toneOf(value) });
    }
    return labels;
  }

  /** @param {Place} place @param {Marks} marks */
  #placeView(place, { selected, cards, threats, labels }) {
    const { unit, isRound, places } = this.#scene;
    const { id, x, y, width = unit * (isRound ? 1.18 : 1), height = width } = place;
    const isTarget = this.#picker.targets.includes(id);
    const isCard = this.#hand().some(({ name }) => cardId(name) === id);
    const remark = (isTarget && ", playable") || (threats?.includes(id) && ", within reach") || "";
    return h("rect.place", {
      key: id,
      class: (isTarget || isCard || this.#picker.canMove(id)) && "usable",
      x: x - width / 2,
      y: y - height / 2,
      width,
      height,
      rx: isRound ? width / 2 : 8,
      role: "button",
      tabindex: id === (this.#cursor ?? places[0].id) ? 0 : -1,
      "data-place": id,
      "aria-label": place.label + remark + (labels?.has(id) ? `, ${labels.get(id)?.words}` : ""),
      "aria-pressed": id === selected || Boolean(cards?.map(cardId).includes(id)),
      onfocus: () => (this.#cursor = id),
      onclick: ({ detail }) => (this.#wasDragged && detail > 0) || this.#choose(place),
      onkeydown: (event) => this.#placeKey(event, place),
      onpointerdown: (/** @type {PointerEvent} */ { button, clientX, clientY }) => {
        if (button === 0 && this.#picker.canMove(id)) this.#press = { id, start: { x: clientX, y: clientY } };
      },
    });
  }

  /** @param {string | null} id */
  #place(id) {
    return this.#scene.places.find((place) => place.id === id);
  }

  /** The side that the player acts for. */
  #seat() {
    return (!this.#showing.active && this.#showing.premover) || this.#view.turn;
  }

  /** The cards that the player can choose from. */
  #hand() {
    const mayAct = this.#showing.active || this.#showing.premover;
    return mayAct && this.#view.game === "onitama" ? this.#view.hands[this.#seat() - 1] : [];
  }

  /** What `seat` might do once it is on turn. @param {Api.Seat} seat */
  #plans(seat) {
    const { places } = this.#scene;
    const mayPut = this.#view.game === "morris" && this.#view.hand[seat - 1] > 0;
    return places.flatMap(({ id, piece }) => {
      if (!piece) return mayPut ? [{ to: id }] : [];
      return piece.seat === seat ? piece.reach.map((to) => ({ from: id, to })) : [];
    });
  }

  /** @param {string} name */
  #pickCard(name) {
    if (this.#hand().some((card) => card.name === name)) this.#picker.pickCard(name);
  }

  /** @param {Place} place */
  #choose(place) {
    const card = this.#hand().find(({ name }) => cardId(name) === place.id);
    if (card) return this.#picker.pickCard(card.name);
    this.#drop = null;
    this.#picker.pick(place);
  }

  /** @param {KeyboardEvent} event @param {Place} place */
  #placeKey(event, place) {
    const way = ARROWS[event.key];
    if (way) {
      const next = cheapest(this.#scene.places, ({ x, y }) => {
        const ahead = (x - place.x) * way.x + (y - place.y) * way.y;
        const aside = Math.abs((x - place.x) * way.y - (y - place.y) * way.x);
        return ahead > 1 ? ahead + 4 * aside : Infinity;
      });
      const board = /** @type {Element} */ (event.currentTarget).parentElement;
      /** @type {SVGElement | null | undefined} */ (board?.querySelector(`[data-place="${next?.id}"]`))?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#choose(place);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (event.buttons === 0) this.#press = null;
    const press = this.#press;
    if (!press) return false;
    if (!press.at && slide(press.start, event) < DRAG_PIXELS) return false;
    if (!press.at) /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    press.at = pointerAt(event);
    this.#wasDragged = true;
    this.#picker.selected = press.id;
    return true;
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const press = this.#press;
    this.#press = null;
    if (!press?.at || (event.pointerType === "touch" && slide(press.start, event) < SLIP_PIXELS)) return;
    const { x, y } = pointerAt(event);
    const nearest = cheapest(this.#scene.places, (place) => {
      const distance = Math.hypot(place.x - x, place.y - y);
      return distance < this.#scene.unit * 0.75 ? distance : Infinity;
    });
    if (!nearest || !this.#picker.targets.includes(nearest.id)) return;
    this.#drop = { from: press.id, to: nearest.id };
    this.#picker.pick(nearest);
  }
}
