// What an expedition shows beside any run: the monsters' moves, what each place holds, and the soldier's stamina.

import { h } from "../dom.js";
import { art } from "../ui/widgets.js";
import { sprite } from "./diagram.js";

/**
 * @import { Child } from "../dom.js"
 * @typedef {{ cell: Api.Cell, picture: string, title: string, detail: string, moves?: Api.MonsterMove[], shut?: string }} Place
 */

const MOVE_WIDTH = 154;
const CARD = { width: 660, height: 232 };

/** Each place that is still worth a visit, the open caves first. @param {Api.Tribe} view @returns {Place[]} */
export function places({ caves, merchant, spring, expedition }) {
  if (!expedition || !merchant) return [];
  const left = ["open", "locked"].flatMap((state) => caves.filter((cave) => cave.state === state));
  const prices = expedition.wares.map(({ item, price }) => `${item} ${price}`).join(", ");
  return [
    ...left.map(({ cell, monster, name, strength, foe, key_text }) => ({
      cell,
      picture: `monster-${monster}`,
      title: `${monster} ${name} · ${strength} health`,
      detail: foe?.spoils ? `Keeps ${foe.spoils}` : "",
      moves: foe?.moves,
      shut: key_text ?? undefined,
    })),
    { cell: merchant.cell, picture: "merchant", title: "Merchant", detail: `In coins: ${prices}` },
    ...(spring.spent
      ? []
      : [{ cell: spring.cell, picture: "spring", title: "Spring", detail: "Heals you fully, once" }]),
  ];
}

/** A monster's moves in a row, centred on the origin. @param {Api.MonsterMove[]} moves @param {boolean} isFighting */
export const movesRow = (moves, isFighting) =>
  moves.map(({ kind, text }, index) =>
    h(
      "g.tactic",
      {
        class: [kind, isFighting && (index === 0 ? "next" : "later")].filter(Boolean).join(" "),
        transform: `translate(${(index - (moves.length - 1) / 2) * (MOVE_WIDTH + 6)} 0)`,
      },
      h("rect", { x: -MOVE_WIDTH / 2, y: -28, width: MOVE_WIDTH, height: 56, rx: 12 }),
      h("text", { y: 10 }, text),
      isFighting && index < 2 && h("text.when", { y: -40 }, index === 0 ? "Next" : "then"),
    ),
  );

/** Centred on the origin. @param {Api.Expedition} expedition */
export const staminaPips = ({ stamina, max_stamina }) => [
  h("text.when", { x: -62, y: 9 }, "Stamina"),
  Array.from({ length: max_stamina }, (_, pip) =>
    h("circle.pip", { cx: 24 + 40 * pip, r: 15, class: pip < stamina && "full" }),
  ),
];

/** A cave's health and loot, on its cell. @param {Api.Cave} cave */
export const caveMarks = ({ foe, strength, state }) =>
  foe &&
  state !== "cleared" && [
    h("text.strength", { x: -22, y: 44 }, strength),
    foe.loot && sprite(foe.loot, { x: 32, y: -30 }, 34),
  ];

/** What a chosen place holds, on the half of the map that it is not in. @param {Place} place @param {Api.Tribe} view @param {number} size */
export function placeCard({ cell, title, detail, moves, shut }, { side }, size) {
  const height = CARD.height - (moves ? 0 : 72);
  const top = cell[0] > side / 2 ? 20 : size - height - 20;
  return h(
    "g.place-card",
    { transform: `translate(${size / 2} ${top})` },
    h("rect.sheet", { x: -CARD.width / 2, width: CARD.width, height, rx: 16 }),
    h("text.caption", { y: 46 }, title),
    h("text.detail", { y: 88 }, detail),
    moves && h("g", { transform: "translate(0 138)" }, movesRow(moves, false)),
    h("text.when", { y: height - 24 }, shut ?? "Choose it again to go there"),
  );
}

/** All the places as a list. @param {Api.Tribe} view @param {(cell: Api.Cell) => void} go @returns {Child} */
export function placeList(view, go) {
  const item = (/** @type {Place} */ { cell, picture, title, detail, moves, shut }) =>
    h(
      "li",
      { key: picture },
      h(
        "button",
        { type: "button", onclick: () => !shut && go(cell), "aria-disabled": Boolean(shut), title: shut },
        art(picture),
        h(
          "span",
          h("span", h("strong", title), shut && art("lock")),
          h("small", detail),
          moves &&
            h(
              "span.tactics",
              moves.map(({ kind, text }) => [h("span.tactic", { class: kind }, text), " "]),
            ),
        ),
      ),
    );
  return h("ul.places", { "aria-label": "Places" }, places(view).map(item));
}
