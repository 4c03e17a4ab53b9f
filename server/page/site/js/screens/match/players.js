// A player's strip: who it is, what they have in hand, and their clock.

import { emblem } from "../../boards/picture.js";
import { h } from "../../dom.js";
import { clock } from "../../ui/clock.js";
import { art, person, ratingChange, spoken } from "../../ui/widgets.js";
import { material } from "../shared/layout.js";
import { placeView } from "./event.js";

/** @import { Session } from "../../model/session.js" */

/** A round trip loses one bar of four at each of these. */
const SLOW_MS = [150, 300, 600];

/** @param {number | null} millis */
function signal(millis) {
  if (millis === null) return null;
  const bars = 4 - SLOW_MS.filter((limit) => millis >= limit).length;
  const label = `Connection: ${["bad", "slow", "good", "very good"][bars - 1]}, ${millis} ms`;
  const marks = [1, 2, 3, 4].map((bar) => h("span", { class: bar <= bars && "lit" }));
  return h("span.signal", { role: "img", "aria-label": label, title: label, class: bars <= 2 && "bad" }, marks);
}

/** @param {Session} session @param {import("../../model/match.js").Match} match @param {Api.View} view @param {Api.Seat} seat */
export function playerView(session, match, view, seat) {
  const { seats, connected, ratings, rating_changes, round_trips_ms, turn } = match.state;
  const name = seats[seat - 1];
  const tournament = session.tournaments.get(match.state.tournament);
  const isOnTurn = match.isLive && turn === seat;
  const isAtTheBoard = match.isLive && !match.isOverDays;
  const isAway = isAtTheBoard && !connected[seat - 1] && !match.hasComputer(seat);
  const title =
    name && (seats[0] === seats[1] && !match.hasComputer(seat) ? match.nameOf(seat) : person(session.catalog, name));
  return h(
    "div.player",
    { class: isOnTurn && "on-turn" },
    art(emblem(view.game, seat)),
    h(
      "div",
      h(
        "strong",
        h("span.who", title ?? h("bdi", match.players[seat - 1] ?? "Open seat")),
        ratings[seat - 1] && h("span.rating", ratings[seat - 1]),
        ratingChange(rating_changes?.[seat - 1]),
        tournament && placeView(tournament, name),
        isOnTurn && spoken(", to move"),
      ),
      h("small", isAway ? h("span.away", "Disconnected") : material(view, seat)),
    ),
    isAtTheBoard && !isAway && session.link.isUp && signal(round_trips_ms[seat - 1]),
    clock(match, seat),
  );
}
