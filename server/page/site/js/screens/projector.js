// The projector's view: every live board, and the standings of the tournament. It needs no attention.

import { emblem, picture } from "../boards/picture.js";
import { h, redraw } from "../dom.js";
import { ruledBoard } from "../model/tournament.js";
import { clock } from "../ui/clock.js";
import { qrCode } from "../ui/invite.js";
import { art, brand, cover, table } from "../ui/widgets.js";
import { scoreText } from "../ui/words.js";
import { resultsView } from "./shared/results.js";
import { newsView } from "./tournament.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Sharing } from "../model/sharing.js"
 * @import { Match } from "../model/match.js"
 */

/** With more boards than this, they take turns. So do more rows of the standings. */
const BOARDS_AT_ONCE = 24;
const ROWS_AT_ONCE = 20;
const ROWS_ABOVE_QR_CODE = 10;
const TURN_MS = 15_000;
/** How long a finished board stays. */
const RESULT_MS = 12_000;
/** The width of a board with its two names, for each unit of height. */
const TILE_RATIO = 0.95;

/** The part of a long list whose turn it is. @template T @param {T[]} all @param {number} most */
function pageOf(all, most) {
  const pages = Math.ceil(all.length / most) || 1;
  const size = Math.ceil(all.length / pages);
  const first = (Math.floor(performance.now() / TURN_MS) % pages) * size;
  return all.slice(first, first + size);
}

/** The number of columns that makes `count` boards largest. @param {number} count @param {number} width */
function columnsFor(count, width) {
  const size = (/** @type {number} */ columns) =>
    Math.min(width / columns, (innerHeight / Math.ceil(count / columns)) * TILE_RATIO);
  return Array.from({ length: count }, (_, index) => index + 1).reduce((a, b) => (size(b) > size(a) ? b : a), 1);
}

/** @param {Match} match @param {Api.Board} [ruled] */
function boardView(match, ruled) {
  const { game, seats, turn, result, status } = match.state;
  /** @param {Api.Seat} seat */
  const player = (seat) =>
    seat <= seats.length &&
    h(
      "p",
      { class: turn === seat && "on-turn" },
      art(emblem(game, seat)),
      h("bdi", match.nameOf(seat)),
      clock(match, seat),
    );
  const verdict = ruled?.score ? `${scoreText(ruled.score)} (${ruled.remark})` : result && status.title;
  const board = h("div", picture(match.state), verdict && h("strong.verdict", verdict));
  return h("a.live-board", { key: match.id, href: `/m/${match.id}` }, player(1), board, player(2));
}

/** The way in, for a camera and for a keyboard. @param {Sharing} sharing @param {string} words @param {string} link */
function addressView(sharing, words, link) {
  const hasPassword = /[#&]p=/.test(link);
  const note = hasPassword && h("small", "The address needs the password. The QR code has it.");
  return [qrCode(sharing, link), h("p", `${words} `, h("strong", sharing.origin), note)];
}

/** @param {Api.Tournament} tournament @param {number} mostRows */
function standingsView(tournament, mostRows) {
  const rows = tournament.standings.map(({ name, points, place }) => [place ?? "–", h("bdi", name), points]);
  return h(
    "section.standings",
    h("h2", h("bdi", tournament.title)),
    tournament.stage !== "finished" && h("p.hint", tournament.stage_text),
    newsView(tournament),
    table("Standings", ["#", "Player", "Points"], pageOf(rows, mostRows)),
  );
}

export class ProjectorScreen {
  #session;
  isBare = true;
  /** Each match that is shown, and when it was last listed as live. @type {Map<string, number>} */
  #boards = new Map();
  /** @type {Set<string>} */
  #listed = new Set();
  /** @type {Api.Tournament | undefined} */
  #tournament;
  /** @type {string | undefined} */
  #followed;
  #timer = setInterval(() => this.#dropFinished(), 1000);

  /** @type {Api.Played[]} */
  #results = [];
  #chosen;

  /** @param {Session} session @param {string} [tournament] Only this one's boards are shown. */
  constructor(session, tournament) {
    this.#session = session;
    this.#chosen = tournament?.toLowerCase();
  }

  title() {
    return "All boards";
  }

  isBusy() {
    return true;
  }

  keepsAwake() {
    return true;
  }

  load() {
    for (const id of this.#boards.keys()) this.#session.unwatch(id);
    this.#boards.clear();
    if (this.#followed) this.#session.link.send({ cmd: "tournament", tournament: this.#followed });
    if (this.#chosen) this.#follow(this.#chosen);
    else this.#session.link.send({ cmd: "list", follow: true, limit: 1000 });
    this.#session.link.send({ cmd: "results" });
  }

  close() {
    clearInterval(this.#timer);
    for (const id of this.#boards.keys()) this.#session.unwatch(id);
    this.#follow(undefined);
    this.#session.link.send({ cmd: "list", limit: 1 });
  }

  /** @param {Api.Event} event */
  receive(event) {
    if (event.event === "results") this.#results = event.results;
    if (event.event === "tournament" && event.tournament === this.#followed) {
      this.#tournament = event;
      if (this.#chosen) this.#list(event.pairings.at(-1)?.boards.filter(({ result }) => !result) ?? []);
    }
    if (event.event !== "matches" || this.#chosen) return;
    this.#list(event.matches.filter(({ seats }) => !seats.includes(null)));
    // A tournament that has ended stays up until there is another.
    const running = event.tournaments.filter(({ stage }) => stage === "running");
    const current =
      running.find(({ tournament }) => tournament === this.#followed) ?? running[0] ?? event.tournaments[0];
    if (current) this.#follow(current.tournament);
  }

  /** @param {{ match: string }[]} live */
  #list(live) {
    this.#listed = new Set(live.map(({ match }) => match));
    for (const match of this.#listed) {
      if (!this.#boards.has(match)) this.#session.link.send({ cmd: "watch", match });
      this.#boards.set(match, performance.now());
    }
  }

  /** @param {string | undefined} tournament */
  #follow(tournament) {
    if (tournament === this.#followed) return;
    if (this.#followed) this.#session.link.send({ cmd: "tournament_unfollow", tournament: this.#followed });
    if (tournament) this.#session.link.send({ cmd: "tournament", tournament });
    this.#followed = tournament;
  }

  #dropFinished() {
    const now = performance.now();
    for (const [id, listedAt] of this.#boards) {
      if (this.#listed.has(id)) {
        this.#boards.set(id, now);
      } else if (now - listedAt > RESULT_MS) {
        this.#boards.delete(id);
        this.#session.unwatch(id);
        if (this.#boards.size === 0) this.#session.link.send({ cmd: "results" });
      }
    }
    redraw();
  }

  view() {
    const matches = [...this.#boards.keys()].flatMap((id) => this.#session.matches.get(id) ?? []);
    const shown = pageOf(matches, BOARDS_AT_ONCE);
    const tournament = this.#tournament?.players ? this.#tournament : undefined;
    const columns = columnsFor(shown.length, innerWidth * (innerWidth > innerHeight ? 0.78 : 1));
    const boards = shown.map((match) => boardView(match, ruledBoard(tournament, match.id)));
    const isIdle = shown.length === 0;
    const link = this.#session.sharing.linkTo(this.#chosen && `/t/${this.#chosen}`);
    const idle = h(
      "div.idle",
      h(
        "div",
        this.#session.catalog.games.map(({ game }) => cover(game)),
      ),
      h(
        "div",
        addressView(this.#session.sharing, "Come and play at", link),
        !tournament && resultsView(this.#session.catalog, this.#results),
      ),
    );
    const style = `--columns:${columns};--rows:${Math.ceil(shown.length / columns)}`;
    return h(
      "div.projector",
      h("h1", brand()),
      isIdle ? idle : h("div.live-boards", { style }, boards),
      (tournament || !isIdle) &&
        h(
          "div.sidebar",
          tournament && standingsView(tournament, isIdle ? ROWS_AT_ONCE : ROWS_ABOVE_QR_CODE),
          !isIdle && h("div.address", addressView(this.#session.sharing, "Play at", link)),
        ),
    );
  }
}
