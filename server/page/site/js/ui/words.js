// How the page says things.

import { invitationFragment } from "../invitation.js";
import { session } from "../model/session.js";

/** The server's messages are clauses. @param {string} text */
export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {Api.Ranking} of */
export function gameTitle({ game, variant, daily }) {
  if (daily) return "Tribe, today's map";
  const info = session.games.find((info) => info.game === game);
  return info?.variants.find((one) => one.variant === variant)?.title ?? info?.title ?? game;
}

/** @param {Api.Game} game @param {Api.Seat} seat */
export const sideName = (game, seat) => (game === "morris" ? ["White", "Black"] : ["Blue", "Red"])[seat - 1];

/** @param {Api.Terms} terms */
export const termsText = (terms) => dotted(gameTitle(terms), terms.clock);

/** @param {(string | null)[]} seats */
export const versus = (seats) => seats.map((name) => name ?? "…").join(" v ");

/** @param {Api.Result} result */
export const isDraw = ({ winner, reason }) =>
  !winner && ["repetition", "no_progress", "move_limit", "agreed", "ruling"].includes(reason);

/** @param {Api.Result} result */
export function score(result) {
  if (result.winner) return result.winner === 1 ? "1–0" : "0–1";
  return isDraw(result) ? "½–½" : "0–0";
}

/** @param {Api.TournamentInfo} info */
export const formatText = (info) => (info.format === "swiss" ? "Swiss" : "Round robin");

/** @param {Api.TournamentInfo & Partial<Api.Tournament>} info */
export function stageText({ stage, round, rounds, paused, cancelled }) {
  const running = `Round ${round || 1} of ${rounds}${paused ? ", then paused" : ""}`;
  return { open: "Open for entries", running, finished: cancelled ? "Cancelled" : "Finished" }[stage];
}

const isLoopback = () => ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** This server's address, in a form that works on another device. */
export const publicOrigin = () => new URL((isLoopback() && session.links[0]) || location.origin).origin;

/** An invitation to this server, with the key and password of the server's own links if it has told any. */
export const shareLink = (path = "/") =>
  publicOrigin() + path + (session.links[0] ? new URL(session.links[0]).hash : invitationFragment());
