// Sets a position up, by placing pieces and choosing cards. The server says whether it is a proper one.

import { Board } from "../boards/board.js";
import { sideLabel } from "../boards/picture.js";
import { h } from "../dom.js";
import { openStudy } from "../model/study.js";
import { openDialog } from "../ui/dialog.js";
import { art, button, choices, field, select } from "../ui/widgets.js";
import { capital, sideName } from "../ui/words.js";
import { SIZES } from "./setup.js";

/** @import { Link } from "../net/link.js" */

/**
 * A position that is being set up. Its pieces are written as in the position's notation.
 * @typedef {object} Draft
 * @property {Record<string, import("../dom.js").Child>} pieces What can be placed, and its label.
 * @property {() => string[]} places
 * @property {(place: string, piece: string) => void} toggle
 * @property {() => void} clear
 * @property {() => import("../dom.js").Child} fields
 * @property {() => string} notation
 */

const SEATS = /** @type {const} */ ([1, 2]);

/** @param {Api.Morris} view @returns {Draft} */
function morrisDraft(view) {
  const places = () => Object.keys(view.points).sort();
  const at = (/** @type {string} */ id) => "#@"[view.men.findIndex((men) => men.includes(id))] ?? ".";
  /** The points whose men have come out of a hand here, and so go back to it. */
  const fromHand = new Set();
  /** @param {string} id */
  const takeAway = (id) => {
    const side = view.men.findIndex((men) => men.includes(id));
    if (side < 0) return;
    view.men[side] = view.men[side].filter((man) => man !== id);
    if (fromHand.delete(id)) view.hand[side] += 1;
  };
  /** @param {string} id @param {number} side */
  const put = (id, side) => {
    view.men[side].push(id);
    if (view.hand[side] === 0) return;
    view.hand[side] -= 1;
    fromHand.add(id);
  };
  /** @param {Api.Seat} seat */
  const inHand = (seat) =>
    field(`${sideName(seat)}'s men in hand`, {
      type: "number",
      min: 0,
      max: 12,
      required: true,
      drawn: (input) => input === document.activeElement || Reflect.set(input, "value", view.hand[seat - 1]),
      oninput: ({ target }) => (view.hand[seat - 1] = Number(target.value)),
    });
  return {
    pieces: { "#": sideLabel("morris", 1), "@": sideLabel("morris", 2) },
    places,
    toggle(id, piece) {
      const isThere = at(id) === piece;
      takeAway(id);
      if (!isThere) put(id, "#@".indexOf(piece));
    },
    clear: () => places().forEach(takeAway),
    fields: () => h("div.columns", SEATS.map(inHand)),
    notation: () => `${places().map(at).join("")} ${view.turn} ${view.hand.join(" ")}`,
  };
}

/** @param {Api.Onitama} view @param {Api.Card[]} deck @returns {Draft} */
function onitamaDraft(view, deck) {
  const square = (/** @type {number} */ row, /** @type {number} */ column) =>
    String.fromCharCode(97 + column) + (view.size - row);
  const rows = () => [...Array(view.size).keys()].map((row, _, all) => all.map((column) => square(row, column)));
  const letter = (/** @type {{ seat: number, master: boolean }} */ { seat, master }) =>
    (master ? "XY" : "xy")[seat - 1];
  const at = (/** @type {string} */ id) => view.pieces.filter((piece) => piece.square === id).map(letter)[0] ?? ".";
  /** @param {string} id @param {string} piece */
  const toggle = (id, piece) => {
    const isThere = at(id) === piece;
    const master = "XY".includes(piece);
    view.pieces = view.pieces.filter((old) => old.square !== id && !(master && letter(old) === piece));
    if (!isThere) view.pieces.push({ square: id, seat: "Xx".includes(piece) ? 1 : 2, master, reach: [] });
  };
  /** @param {string} size */
  const resize = (size) => {
    Object.assign(view, { size: Number(size), pieces: [] });
    const middle = (view.size - 1) / 2;
    view.temples = [square(0, middle), square(view.size - 1, middle)];
    rows()[0].forEach((id, column) => toggle(id, column === middle ? "X" : "x"));
    rows()[view.size - 1].forEach((id, column) => toggle(id, column === middle ? "Y" : "y"));
  };
  const cards = () => [...view.hands.flat(), view.spare];
  /** A card that is in play already changes places with the one that it replaces. @param {number} slot @param {string} name */
  const deal = (slot, name) => {
    const dealt = cards().map((card, _, all) => (card.name === name ? all[slot] : card));
    dealt[slot] = deck.find((card) => card.name === name) ?? dealt[slot];
    Object.assign(view, { hands: [dealt.slice(0, 2), dealt.slice(2, 4)], spare: dealt[4] });
  };
  const labels = Object.fromEntries([...deck, ...cards()].map(({ name }) => [name, capital(name)]));
  const slots = [...SEATS.flatMap((seat) => [`${sideName(seat)}'s first`, `${sideName(seat)}'s second`]), "Spare"];
  const label = (/** @type {number} */ seat, /** @type {string} */ kind) => [
    art(`${kind}-${seat}`),
    `${sideName(seat)}'s ${kind}`,
  ];
  const hand = (/** @type {Api.Card[]} */ held) => held.map(({ name }) => name).sort();
  return {
    pieces: { X: label(1, "master"), x: label(1, "monk"), Y: label(2, "master"), y: label(2, "monk") },
    places: () => rows().flat(),
    toggle,
    clear: () => (view.pieces = []),
    fields: () => [
      h(
        "div.cards",
        cards().map(({ name }, slot) => select(`${slots[slot]} card`, labels, name, (chosen) => deal(slot, chosen))),
      ),
      choices("Board size", /** @type {Record<string, string>} */ (SIZES), String(view.size), resize),
    ],
    notation() {
      const board = rows().map((row) => row.map(at).join(""));
      return [board.join("/"), view.turn, ...view.hands.map(hand), view.spare.name].join(" ");
    },
  };
}

/** @param {Link} link @param {Api.Terms} terms @param {Api.View} start */
export async function editPosition(link, { game, variant }, start) {
  if (start.game === "tribe") return;
  const view = { ...structuredClone(start), last: null, notes: [] };
  const draft =
    view.game === "morris"
      ? morrisDraft(view)
      : onitamaDraft(view, (await link.fetch("cards", { cmd: "cards", variant })).cards);
  let [piece] = Object.keys(draft.pieces);
  const board = new Board(view, (place) => draft.toggle(place, piece));
  const body = () => {
    view.legal = draft.places().map((id) => ({ move: id, to: id }));
    board.update({ view, ply: 0, position: "", active: true, wide: true, isEditing: true });
    const sides = { 1: sideLabel(game, 1), 2: sideLabel(game, 2) };
    const controls = [
      choices("Place, or take away", draft.pieces, piece, (chosen) => (piece = chosen)),
      choices("To move", sides, String(view.turn), (seat) => (view.turn = seat === "1" ? 1 : 2)),
      draft.fields(),
      button("Clear the board", draft.clear),
    ];
    return h("div.editor", board.view(), h("div.stack", controls));
  };
  const run = async () =>
    openStudy(await link.fetch("line", { cmd: "line", game, variant, position: draft.notation() }));
  await openDialog({ title: "Set up a position", body, submit: { label: () => "Analyse", run } });
}
