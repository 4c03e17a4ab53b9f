// What the moment calls for: whose turn it is, an invitation or the ending. The words are mostly the server's,
// and this adds the buttons.

import { act } from "../../dialogs/name.js";
import { notificationsOffer } from "../../dialogs/notifications.js";
import { start } from "../../dialogs/setup.js";
import { h } from "../../dom.js";
import { ruledBoard } from "../../model/tournament.js";
import { countdown } from "../../ui/clock.js";
import { invitation } from "../../ui/invite.js";
import { turningText, withPoints } from "../../ui/notation.js";
import { button, primary, spoken } from "../../ui/widgets.js";
import { scoreText } from "../../ui/words.js";
import { statusBox } from "../shared/layout.js";
import { plyText } from "../shared/moves.js";
import { confirmAbort, reseat } from "./controls.js";
import { runEnding, stakes } from "./run.js";
import { eventLine, sequelView } from "./event.js";

/**
 * @import { Session } from "../../model/session.js"
 * @import { Match } from "../../model/match.js"
 * @import { Status } from "../shared/layout.js"
 * @typedef {{ prompt: string, coach: import("./coach.js").Coach, step: (ply: number) => void }} Context
 */

/** A button for a command, if the server would take it. @param {Session} session @param {Match} match @param {Api.MatchVerb} cmd @param {string} label */
const offered = (session, match, cmd, label, make = primary) =>
  match.can(cmd) && make(label, () => act(session, { cmd, match: match.id }));

/** A third button, for which a phone has no room. @type {typeof primary} */
const spare = (label, onclick) => button(label, onclick, { class: "spare" });

/** The same game again, against the level above the one that was beaten. @param {Session} session @param {Api.State} state */
function nextLevel(session, { next_level, game, variant, clock, repetition, seats, result, view, ...state }) {
  if (!next_level) return null;
  const terms = {
    game,
    variant,
    clock,
    repetition,
    private: state.private,
    cards: state.cards,
    pool: state.pool,
    size: view.game === "onitama" ? view.size : null,
  };
  const players = seats.map((_, index) => (index + 1 === result?.winner ? "me" : next_level));
  return primary(`Play ${next_level}`, () => start(session, { cmd: "create", ...terms, seats: players }));
}

/** @param {Session} session @param {Match} match @returns {Status} */
function endStatus(session, match) {
  const { status, next, seats, tournament } = match.state;
  const event = session.tournaments.get(tournament);
  const ruled = ruledBoard(event, match.id);
  const ruling = ruled?.score && h("strong.ruling", `It counts as ${scoreText(ruled.score)} (${ruled.remark}).`);
  const harder = nextLevel(session, match.state);
  const again = next
    ? h("a.button.primary", { href: `/m/${next}` }, "Next game")
    : !seats.includes(null) && offered(session, match, "rematch", "Rematch", harder ? spare : primary);
  const review =
    match.can("analyse") &&
    match.state.ply > 0 &&
    h("a.button", { href: `/analysis?match=${match.id}&review` }, "Review");
  return {
    ...status,
    detail: [event && h("span.sequel", sequelView(event)), status.detail, ruling],
    actions: [harder, tournament ? h("a.button.primary", { href: `/t/${tournament}` }, "Standings") : again, review],
  };
}

/** @param {Session} session @param {Match} match @returns {Status} */
function waitingStatus(session, match) {
  const { id, state } = match;
  if (!match.isMine && match.can("join")) {
    return { ...state.status, actions: primary("Take the seat", () => start(session, { cmd: "join", match: id })) };
  }
  const hasBegun = state.ply > 0;
  const isForAnyone = hasBegun || !state.invited;
  return {
    ...state.status,
    detail: isForAnyone ? "Whoever opens this link can take the seat." : state.status.detail,
    actions: [
      isForAnyone && invitation(session.sharing, "Link to this match", `/m/${id}`),
      offered(session, match, "claim", "Claim the win"),
      hasBegun
        ? match.can("abort") && button("Abort", () => confirmAbort(session, match))
        : offered(session, match, "abort", "Cancel", button),
    ],
    isTall: true,
  };
}

/** @param {Match} match @param {Api.Position} shown @param {Context} context @returns {Status} */
function pastStatus(match, shown, { step }) {
  const { result, seats } = match.state;
  const analyse = h("a.button", { href: `/analysis?match=${match.id}&ply=${shown.ply}` }, "Analyse");
  return {
    title: shown.view.game === "tribe" ? (shown.view.last?.move ?? "The start") : plyText(shown) || "The start",
    detail: (shown.view.game === "tribe" ? shown.view.story : shown.messages).join(" "),
    actions: [
      button(result ? "To the end" : "Back to the game", () => step(Infinity)),
      result && seats.length === 2 && analyse,
    ],
  };
}

/**
 * What a player can do about an opponent who stays away on their own turn.
 * @param {Session} session @param {Match} match @returns {Partial<Status>}
 */
function absence(session, match) {
  const { claimable_in_ms, view, clock, tournament, connected } = match.state;
  if (connected[view.turn - 1]) return {};
  if (match.can("claim")) return { actions: offered(session, match, "claim", "Claim the win"), tone: "call" };
  const wait = claimable_in_ms[view.turn - 1];
  if (wait) {
    const outcome = tournament ? "They forfeit" : clock ? "You can claim the win" : "You can call the game off";
    return { detail: [`${outcome} in `, countdown("span", wait, match.clocksRead)] };
  }
  const mayCallOff = match.isBetweenPeople && match.can("abort");
  return { actions: mayCallOff && button("Call it off", () => confirmAbort(session, match)) };
}

/** For a player whose move is made, in a game over days. @param {Session} session @param {Match} match @returns {Status} */
function daysStatus(session, match) {
  const next = session.nextTurn(match.id);
  return {
    ...match.state.status,
    detail: next ? "Another game waits for you." : "You can leave, and come back later.",
    actions: next
      ? h("a.button.primary", { href: `/m/${next.id}`, "aria-keyshortcuts": ">" }, "Next game")
      : notificationsOffer(session.notifications, "Notify me"),
  };
}

/** @param {Session} session @param {Match} match @param {Context} context @returns {Status} */
function turnStatus(session, match, { prompt, coach }) {
  const { view, status, offer_text, unseated } = match.state;
  if (match.isDelayed || (match.pending && !session.link.isUp)) return { title: "Your move is waiting to be sent" };
  if (view.game === "tribe") {
    return {
      title: match.isMyTurn ? (coach.hintText(match) ?? prompt) : status.title,
      detail: view.story.join(" ") || stakes(match),
    };
  }
  if (match.isMyTurn && unseated) {
    const recall = () => Promise.all(unseated.map((level, index) => level && reseat(session, match, index + 1, level)));
    return { ...status, actions: primary("Bring it back", recall) };
  }
  if (match.isMyTurn) return { ...status, detail: coach.hintText(match) ?? prompt };
  if (match.isMine && match.isOverDays) return daysStatus(session, match);
  // A player is shown an offer as a banner.
  const event = session.tournaments.get(match.state.tournament);
  const detail =
    status.detail ?? turningText(match.commentary?.turning_points.at(-1)) ?? (event && eventLine(event, match));
  return { ...status, detail, ...(match.isMine ? absence(session, match) : offer_text && { detail: offer_text }) };
}

/** @param {Session} session @param {Match} match @param {Api.Position} shown @param {Context} context */
function statusOf(session, match, shown, context) {
  const { result } = match.state;
  if (shown !== match.state) return pastStatus(match, shown, context);
  if (result && match.state.run) return runEnding(session, match, match.state.run);
  if (result) return endStatus(session, match);
  return match.isWaiting ? waitingStatus(session, match) : turnStatus(session, match, context);
}

/** @param {Session} session @param {Match} match @param {Api.Position} shown @param {Context} context */
export function statusView(session, match, shown, context) {
  const { last } = match.state.view;
  return statusBox(
    statusOf(session, match, shown, context),
    shown === match.state && last && spoken(`Last move: ${withPoints(last.move, shown.view)}.`),
  );
}
