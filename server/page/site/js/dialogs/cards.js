// Chooses Onitama's cards by their pictures: five in order, or a pool to deal from.

import { cardPicture, describeCard } from "../boards/onitama.js";
import { h } from "../dom.js";
import { Refusal } from "../net/socket.js";
import { openDialog } from "../ui/dialog.js";
import { button, choices } from "../ui/widgets.js";
import { capital, sideName } from "../ui/words.js";

/** @import { Link } from "../net/link.js" */

/** Whose each of five cards is, and its colour. */
const PLACES = [1, 1, 2, 2].map((seat) => [sideName(seat), seat === 1 ? "blue" : "red"]).concat([["Spare", "spare"]]);

/** As the fields of `create`. It lasts as long as the page. @type {{ cards?: string[], pool?: string[] } | null} */
let chosen = null;

export const chosenCards = () => chosen;

/** @param {Link} link @param {string} variant */
async function pick(link, variant) {
  const { cards: deck } = await link.fetch("cards", { cmd: "cards", variant });
  let taken = (chosen?.cards ?? chosen?.pool ?? []).filter((name) => deck.some((card) => card.name === name));
  let deal = chosen?.pool ? "pool" : "cards";
  const isPool = () => deal === "pool" || taken.length > PLACES.length;
  /** @param {Api.Card} card */
  const cardButton = (card) => {
    const at = taken.indexOf(card.name);
    const [role, colour] = at < 0 ? [] : isPool() ? ["In the pool", "chosen"] : PLACES[at];
    const onclick = () => (taken = at < 0 ? [...taken, card.name] : taken.filter((name) => name !== card.name));
    const label = `${card.name}${role ? `, ${role}` : ""}: ${describeCard(card)}`;
    const props = { type: "button", key: card.name, "aria-pressed": at >= 0, "aria-label": label, onclick };
    return h("button", props, cardPicture(card, colour), h("small", role));
  };
  const body = () => [
    h("p.hint", "Take five: two for player 1, two for player 2, and the spare. Or take more, for a pool to deal from."),
    choices("Deal them", { cards: "In order", pool: "At random" }, isPool() ? "pool" : "cards", (way) => (deal = way)),
    h("div.deck", deck.map(cardButton)),
  ];
  const run = () => {
    if (taken.length < PLACES.length) throw new Refusal({ code: "bad_request", message: "take at least five cards" });
    chosen = isPool() ? { pool: taken } : { cards: taken };
  };
  await openDialog({ title: "Choose the cards", body, submit: { label: () => `Use these ${taken.length}`, run } });
}

/** A form's row. @param {Link} link @param {string} variant */
export function cardsChoice(link, variant) {
  const summary = chosen?.cards?.map(capital).join(", ") ?? (chosen && `A pool of ${chosen.pool?.length} cards`);
  return h(
    "div.actions",
    { key: "cards" },
    button(summary ?? "Choose the cards", () => pick(link, variant)),
    chosen && button("Use the usual cards", () => (chosen = null)),
  );
}
