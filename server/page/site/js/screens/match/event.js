// The tournament beside one of its boards: the round and the visitor's place, and once the game is over the standings.

import { h } from "../../dom.js";
import { roundOf } from "../../model/tournament.js";
import { iconButton, table } from "../../ui/widgets.js";
import { dotted } from "../../ui/words.js";
import { outlookView, podiumView } from "../shared/club.js";

/**
 * @import { Match } from "../../model/match.js"
 * @import { Tournament } from "../../model/tournament.js"
 */

/** The visitor's own row is shown too, wherever it is. */
const LEADERS = 5;

/** @param {Tournament} tournament @param {Match} match */
const roundText = (tournament, { id }) => `Round ${roundOf(tournament, id)} of ${tournament.rounds}`;

/** For the status while a game is played, where a phone has room for nothing else. @param {Tournament} tournament @param {Match} match */
export const eventLine = (tournament, match) => dotted(tournament.title, roundText(tournament, match));

/** The same once it is over: what comes next. @param {Tournament} tournament */
export function sequelView(tournament) {
  const { stage, paused, news, your_notice, wait_ms } = tournament;
  if (wait_ms !== null) return outlookView(tournament);
  return paused ? news : (your_notice ?? (stage === "finished" ? news : outlookView(tournament)));
}

/** Nobody has a place to speak of until somebody has scored. @param {Tournament} tournament @param {string | null} name */
export function placeView({ standings }, name) {
  const place = standings.some(({ points }) => points > 0) && standings.find((row) => row.name === name)?.place;
  return place && h("span.rating", { title: "Place in the tournament" }, `#${place}`);
}

/** The podium, or else the leaders. @param {Tournament} tournament @param {string | null} me */
function resultsView(tournament, me) {
  const rows = tournament.standings
    .filter(({ name }, index) => index < LEADERS || name === me)
    .map(({ place, name, points }) => [place ?? "–", h(name === me ? "strong" : "span", h("bdi", name)), points]);
  return podiumView(tournament) || table("Standings", ["#", "Player", "Points"], rows);
}

/** @param {Tournament} tournament @param {Match} match @param {string | null} me */
export function eventView(tournament, match, me) {
  const { title, your_place, paused, news } = tournament;
  return h(
    "section.panel.event",
    { "aria-label": "Tournament" },
    h(
      "div",
      h("h2", h("a", { href: `/t/${tournament.tournament}` }, h("bdi", title))),
      h("p.hint", roundText(tournament, match)),
      your_place && h("p", `You are ${your_place}.`),
    ),
    paused && match.isLive && h("p.news", news),
    !match.isLive && resultsView(tournament, me),
  );
}

/**
 * The same over the board of a game that has just ended, on a screen too narrow to have it beside.
 * @param {Tournament} tournament @param {string | null} me @param {() => void} dismiss
 */
export const interludeView = (tournament, me, dismiss) =>
  h(
    "div.panel.event.interlude",
    h("div.heading", h("h2", h("bdi", tournament.title)), iconButton("close", "Show the board", dismiss)),
    resultsView(tournament, me),
  );
