// The top of the lobby: the visitor's own games, and those that have ended without them.

import { emblem } from "../boards/picture.js";
import { notificationsOffer } from "../dialogs/notifications.js";
import { h } from "../dom.js";
import { runningClock } from "../ui/clock.js";
import { button, row, section } from "../ui/widgets.js";
import { versus } from "../ui/words.js";

/**
 * @import { Match } from "../model/match.js"
 * @import { Session } from "../model/session.js"
 */

/** Someone with many games must still find the rest of the lobby. */
const SHOWN_AT_FIRST = 4;

/** @param {Session} session @param {Match} match */
function standingOf(session, { state, isMyTurn, isWaiting, isOverDays }) {
  if (isWaiting) return state.status.title;
  if (state.offer && state.offer.from !== session.name) return state.offer_text?.replace(/\.$/, "");
  return isMyTurn ? "Your turn" : isOverDays && "Their turn";
}

/** @param {Session} session @param {Match} match */
function gameRow(session, match) {
  const { id, state, isMyTurn, isLive, isOverDays } = match;
  const standing = standingOf(session, match);
  const left = isLive && isOverDays && [", ", runningClock("span", match), " left"];
  const detail = [standing && h("span.standing", standing, left), state.run?.title ?? session.catalog.describe(state)];
  const open = h("a.button", { href: `/m/${id}`, class: isMyTurn && "primary" }, "Open");
  return row(emblem(state.game), versus(match.players), detail, open);
}

/** @param {import("../model/session.js").Ending} ending */
const endingRow = ({ match, game, text }) =>
  row(emblem(game), h("span.ending", text), null, h("a.button", { href: `/m/${match}` }, "Open"));

export class OwnGames {
  #session;
  #showsAll = false;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  view() {
    const { ownGames, endings } = this.#session;
    if (ownGames.length + endings.size === 0) return null;
    const shown = this.#showsAll ? ownGames : ownGames.slice(0, SHOWN_AT_FIRST);
    const rows = shown.map((match) => gameRow(this.#session, match));
    const more = shown.length < ownGames.length && button(`Show all ${ownGames.length}`, () => (this.#showsAll = true));
    const offer = ownGames.some((match) => match.isOverDays) && notificationsOffer(this.#session.notifications);
    return h(
      "div.page.own",
      // It is told only once, so it must not be below the fold.
      endings.size > 0 && section("While you were away", h("ul", [...endings.values()].map(endingRow))),
      rows.length > 0 && section("Your games", h("ul", rows), more, offer),
    );
  }
}
