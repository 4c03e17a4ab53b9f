// The projector's view: every live board, the standings of the tournament, and at its end the podium. It needs no attention.

import { emblem, picture } from "../boards/picture.js";
import { h, redraw } from "../dom.js";
import { ruledBoard } from "../model/tournament.js";
import { clock } from "../ui/clock.js";
import { qrCode } from "../ui/invite.js";
import { turningText } from "../ui/notation.js";
import { art, brand, cover, missing, table } from "../ui/widgets.js";
import { counted, dotted, scoreText } from "../ui/words.js";
import { newsView, outlookView, podiumView } from "./shared/club.js";
import { gauge } from "./shared/layout.js";
import { unlessMissing } from "./shared/missing.js";
import { resultsView } from "./shared/results.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Sharing } from "../model/sharing.js"
 * @import { Match } from "../model/match.js"
 * @import { Tournament } from "../model/tournament.js"
 */

/** With more boards than this, they take turns. So do the rows of a table, if they do not all fit. */
const BOARDS_AT_ONCE = 24;
/** More rows than this need some of the QR code's room. */
const FEW_ROWS = 8;
/** How often it asks which tournament to show, beside when the lobby changes. */
const PROGRAMME_MS = 30_000;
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
  const { commentary } = match;
  const bar = commentary && gauge(-commentary.advantage, 2);
  const board = h("div.surface", bar, picture(match.state), verdict && h("strong.verdict", verdict));
  const remark =
    match.state.commentary && h("small.remark", turningText(commentary?.turning_points.at(-1)) ?? commentary?.text);
  return h(
    "a.live-board",
    { key: match.id, href: `/m/${match.id}`, class: `of-${game}` },
    player(1),
    board,
    player(2),
    remark,
  );
}

/** The way in, for a camera and for a keyboard. @param {Sharing} sharing @param {string} words @param {string} link */
function addressView(sharing, words, link) {
  const hasPassword = /[#&]p=/.test(link);
  const note = hasPassword && h("small", "The address needs the password. The QR code has it.");
  return [qrCode(sharing, link), h("p", `${words} `, h("strong", sharing.origin), note)];
}

/** Places and points, as many at a time as its box has room for. */
class PagedTable {
  #room = Infinity;

  /** @param {HTMLElement} box */
  #measure(box) {
    const [head, row] = box.querySelectorAll("tr");
    if (!row) return;
    const height = (/** @type {Element} */ element) => element.getBoundingClientRect().height;
    const room = Math.max(1, Math.floor((height(box) - height(head)) / height(row)));
    // A table that does not fit is put right before anyone sees it.
    if (room < box.querySelectorAll("tbody tr").length) redraw();
    this.#room = room;
  }

  /** @param {string} label @param {{ place: number | null, name: string | null, points: number }[]} all */
  view(label, all) {
    const rows = pageOf(all, this.#room).map(({ place, name, points }) => [place ?? "–", h("bdi", name), points]);
    return h("div.paged", { drawn: (box) => this.#measure(box) }, table(label, ["#", "Player", "Points"], rows));
  }
}

export class ProjectorScreen {
  #session;
  /** Each match that is shown, and when it was last listed as live. @type {Map<string, number>} */
  #boards = new Map();
  /** @type {Set<string>} */
  #listed = new Set();
  #chosen;
  #isMissing = false;
  /** @type {string | undefined} */
  #followed;
  /** The lobby's tournaments. @type {Api.TournamentInfo[]} */
  #current = [];
  /** @type {Api.Season | undefined} */
  #season;
  /** What the season's table depended on when it was asked for. */
  #seasonAsOf = "";
  /** @type {Api.Played[]} */
  #results = [];
  #tables = { standings: new PagedTable(), season: new PagedTable() };
  #timers = [setInterval(() => this.#dropFinished(), 1000), setInterval(() => this.#askProgramme(), PROGRAMME_MS)];

  /** @param {Session} session @param {string} [tournament] Only this one's boards are shown. */
  constructor(session, tournament) {
    this.#session = session;
    this.#chosen = tournament?.toLowerCase();
  }

  get isBare() {
    return !this.#isMissing;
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

  async load() {
    const { link } = this.#session;
    for (const id of this.#boards.keys()) this.#session.unwatch(id);
    this.#boards.clear();
    this.#followed = this.#chosen;
    this.#seasonAsOf = "";
    link.send({ cmd: "results" });
    if (this.#chosen) {
      this.#isMissing = !(await unlessMissing(
        link.fetch("tournament", { cmd: "tournament", tournament: this.#chosen }),
      ));
    } else {
      link.send({ cmd: "list", follow: true, limit: 1000 });
      this.#askProgramme();
    }
  }

  close() {
    this.#timers.forEach(clearInterval);
    for (const id of this.#boards.keys()) this.#session.unwatch(id);
    this.#follow(undefined);
    this.#session.link.send({ cmd: "list", limit: 1 });
  }

  /** @param {Api.Event} event */
  receive(event) {
    if (event.event === "results") this.#results = event.results;
    if (event.event === "season") this.#season = event;
    if (event.event === "tournament" && event.tournament === this.#followed) {
      this.#askSeason(event);
      if (this.#chosen) this.#list(event.pairings.at(-1)?.boards.filter(({ result }) => !result) ?? []);
    }
    if (this.#chosen) return;
    if (event.event === "tournaments") this.#follow(event.featured ?? undefined);
    if (event.event === "matches") {
      this.#list(event.matches.filter(({ seats }) => !seats.includes(null)));
      const stages = (/** @type {Api.TournamentInfo[]} */ all) => all.map((it) => it.tournament + it.stage).join();
      if (stages(event.tournaments) !== stages(this.#current)) this.#askProgramme();
      this.#current = event.tournaments;
    }
  }

  #askProgramme() {
    if (!this.#chosen) this.#session.link.send({ cmd: "tournaments" });
  }

  /** A tournament changes its season's table only once it has finished. @param {Api.Tournament} tournament */
  #askSeason({ tournament, season, stage, standings }) {
    const asOf = JSON.stringify([tournament, season, stage === "finished" && standings]);
    if (asOf === this.#seasonAsOf) return;
    this.#seasonAsOf = asOf;
    this.#season = undefined;
    if (season) this.#session.link.send({ cmd: "season", season });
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

  #seasonView() {
    const season = this.#season;
    if (!season?.rows.length) return null;
    return h(
      "section.standings.season",
      h("h2", h("bdi", season.season)),
      h("p.hint", season.progress_text),
      this.#tables.season.view("Season", season.rows),
    );
  }

  /** @param {Tournament} tournament @param {boolean} hasBoards Other games have the podium's place. */
  #standingsView(tournament, hasBoards) {
    const { title, stage, stage_text, standings, pairings } = tournament;
    const byes = stage === "running" ? (pairings.at(-1)?.byes ?? []) : [];
    return h(
      "section.standings",
      { class: standings.length > FEW_ROWS && "long" },
      h("h2", h("bdi", title)),
      h("p.hint", dotted(stage_text, byes.length > 0 && `Bye: ${byes.join(", ")}`)),
      hasBoards && podiumView(tournament),
      this.#tables.standings.view("Standings", standings),
    );
  }

  /** While no game is on. @param {Tournament | undefined} tournament @param {string} link */
  #idleView(tournament, link) {
    const { catalog, sharing } = this.#session;
    return h(
      "div.idle",
      h(
        "div",
        catalog.games.map(({ game }) => cover(game)),
      ),
      h("div", addressView(sharing, "Come and play at", link), !tournament && resultsView(catalog, this.#results)),
    );
  }

  /** @param {Match[]} matches @param {Tournament | undefined} tournament */
  #boardsView(matches, tournament) {
    const shown = pageOf(matches, BOARDS_AT_ONCE);
    const columns = columnsFor(shown.length, innerWidth * (innerWidth > innerHeight ? 0.78 : 1));
    const style = `--columns:${columns};--rows:${Math.ceil(shown.length / columns)}`;
    return h(
      "div.live-boards",
      { style },
      shown.map((match) => boardView(match, ruledBoard(tournament, match.id))),
    );
  }

  /**
   * What stands across the top: a pause, a countdown, a winner who has no other place, or the next tournament.
   * @param {Tournament | undefined} tournament @param {boolean} hasCeremony
   */
  #headline(tournament, hasCeremony) {
    const next = this.#current.find((it) => it.stage === "open" && it.tournament !== tournament?.tournament);
    if (tournament?.news && !hasCeremony) return tournament.news;
    if (tournament && tournament.wait_ms !== null) return outlookView(tournament);
    return next && ["Open for entries: ", h("bdi", next.title), ` (${counted(next.players, "player")})`];
  }

  view() {
    if (this.#isMissing) return missing("There is no such tournament");
    const { sharing, tournaments } = this.#session;
    const tournament = tournaments.get(this.#followed);
    const matches = [...this.#boards.keys()].flatMap((id) => this.#session.matches.get(id) ?? []);
    const link = sharing.linkTo(this.#chosen && `/t/${this.#chosen}`);
    const hasBoards = matches.length > 0;
    const isWon = !hasBoards && tournament && tournament.winners.length > 0;
    const ceremony = isWon && h("div.ceremony", podiumView(tournament), newsView(tournament));
    const isIdle = !hasBoards && !isWon;
    const headline = this.#headline(tournament, Boolean(isWon));
    return h(
      "div.projector",
      h("div.masthead", h("h1", brand()), headline && h("p.headline", headline)),
      hasBoards
        ? this.#boardsView(matches, tournament)
        : h("div.stage", ceremony || this.#idleView(tournament, link), this.#seasonView()),
      (tournament || !isIdle) &&
        h(
          "div.sidebar",
          tournament && this.#standingsView(tournament, hasBoards),
          !isIdle && h("div.address", addressView(sharing, "Play at", link)),
        ),
    );
  }
}
