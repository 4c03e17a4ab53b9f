// The lobby: start a game, take up someone's offer of one, or see what is being played.

import { emblem, picture } from "../boards/picture.js";
import { challengesView } from "../banners.js";
import { newChallenge, newGame, newRun, seek, start } from "../dialogs/setup.js";
import { h } from "../dom.js";
import { Refusal } from "../net/socket.js";
import { askLine } from "../ui/dialog.js";
import { invitation } from "../ui/invite.js";
import { button, cover, empty, person, primary, row, section } from "../ui/widgets.js";
import { counted, dotted, versus } from "../ui/words.js";
import { OwnGames } from "./own.js";
import { tournamentRow } from "./shared/club.js";

/** @import { Session } from "../model/session.js" */

const PICTURED = 4;
const REFRESH_MS = 3000;
const BLURBS = {
  morris: "Line up three men and take one of theirs.",
  onitama: "Five cards, two masters, one temple each.",
  tribe: "One soldier, seven monsters and a desert.",
};

/** @param {Session} session @param {Api.GameInfo} info */
function gameTile(session, { game, title, seats }) {
  const actions =
    seats === 1
      ? [primary("Set out", () => newRun(session)), button("Today's expedition", () => newRun(session, "today"))]
      : [
          primary("Computer", () => newGame(session, game, "computer")),
          button("A friend", () => newGame(session, game, "friend")),
          button("Anyone", () => newGame(session, game, "quick")),
        ];
  const learn = h(
    "a.hint",
    { href: seats === 1 ? `/learn/${game}/expedition` : `/learn/${game}`, "aria-label": `Learn ${title}` },
    "Learn",
  );
  return h(
    "section.tile",
    { "aria-label": title },
    cover(game),
    h("div", h("div.heading", h("h2", title), learn), h("p", BLURBS[game])),
    h("div.actions", actions),
  );
}

/** @param {string | null | undefined} name @param {number | null | undefined} rating */
const rated = (name, rating) => [h("bdi", name ?? "An open match"), rating && h("span.rating", rating)];

/** @param {Session} session @param {Api.Listing} listing */
function openRow(session, listing) {
  const { match, seats, ratings } = listing;
  const seat = seats.findIndex(Boolean);
  const detail = session.catalog.describe(listing);
  const join = primary("Play", () => start(session, { cmd: "join", match }));
  return row(emblem(listing.game), rated(seats[seat], ratings[seat]), detail, join);
}

/** @param {Session} session @param {Api.Seek} wanted */
function seekRow(session, wanted) {
  const accept = primary("Play", () => seek(session, wanted));
  return row(
    emblem(wanted.game),
    rated(wanted.name, wanted.rating),
    dotted(session.catalog.describe(wanted), "Quick match"),
    accept,
  );
}

/** @param {Session} session @param {Api.Listing} listing */
const liveDetail = (session, listing) =>
  dotted(session.catalog.describe(listing), listing.spectators > 0 && `${listing.spectators} watching`);

/** @param {Session} session @param {Api.Lobby} lobby */
function onlineView(session, { online, online_count }) {
  const people = online.map((name) => {
    const challenge = button("Challenge", () => newChallenge(session, name), { "aria-label": `Challenge ${name}` });
    return h(
      "li.row",
      { key: name },
      h("div", person(session.catalog, name)),
      name === session.name ? h("small", "you") : challenge,
    );
  });
  return section(
    `Here now: ${online_count}`,
    people.length > 0 ? h("ul", people) : empty("Nobody has chosen a name yet."),
    online_count > online.length && empty(`And ${counted(online_count - online.length, "other")}.`),
    button("Challenge by name", () => challengeByName(session)),
  );
}

/** @param {Session} session */
async function challengeByName(session) {
  let name = "";
  /** @param {string} typed */
  async function find(typed) {
    ({ name } = await session.link.fetch("profile", { cmd: "profile", name: typed }));
    if (name === session.name) throw new Refusal({ code: "bad_request", message: "you cannot challenge yourself" });
  }
  if (await askLine("Challenge", "Their name", "They need not be online.", find)) await newChallenge(session, name);
}

export class LobbyScreen {
  #session;
  #own;
  /** @type {Api.Lobby | undefined} */
  #lobby;
  /** The latest position of each pictured match. Asking for it does not make one a spectator. @type {Map<string, Api.Position>} */
  #positions = new Map();
  #limit = 100;
  #timer = setInterval(() => this.#session.isReady && !document.hidden && this.load(), REFRESH_MS);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#own = new OwnGames(session);
  }

  title() {
    return "Play";
  }

  load() {
    this.#session.link.send({ cmd: "list", follow: true, limit: this.#limit });
  }

  close() {
    clearInterval(this.#timer);
    this.#session.link.send({ cmd: "list", limit: 1 });
  }

  /** @param {Api.Event} event */
  receive(event) {
    if (event.event === "history" && event.plies.length > 0) this.#positions.set(event.match, event.plies[0]);
    if (event.event !== "matches") return;
    this.#lobby = event;
    for (const { match, ply } of this.#live().slice(0, PICTURED)) {
      if (this.#positions.get(match)?.ply !== ply)
        this.#session.link.send({ cmd: "history", match, from: ply, limit: 1 });
    }
  }

  #live() {
    return this.#lobby?.matches.filter(({ seats }) => !seats.includes(null)) ?? [];
  }

  #liveView() {
    const live = this.#live();
    const boards = live.slice(0, PICTURED).map((listing) => {
      const position = this.#positions.get(listing.match);
      return h(
        "a.thumb",
        { key: listing.match, href: `/m/${listing.match}` },
        h("div", position && picture(position)),
        h("strong", versus(listing.seats)),
        h("small", liveDetail(this.#session, listing)),
      );
    });
    const rows = live.slice(PICTURED).map((listing) => {
      const watch = h("a.button", { href: `/m/${listing.match}` }, "Watch");
      return row(emblem(listing.game), versus(listing.seats), liveDetail(this.#session, listing), watch);
    });
    const showMore = () => {
      this.#limit = 1000;
      this.load();
    };
    return section(
      "Being played",
      live.length > 0 ? h("div.thumbs", boards) : empty("No game is on just now."),
      rows.length > 0 && h("ul", rows),
      this.#lobby?.next && this.#limit < 1000 && button("Show more", showMore),
    );
  }

  view() {
    const lobby = this.#lobby;
    if (!lobby) return null;
    const own = this.#session.ownGames;
    const isOpen = (/** @type {Api.Listing} */ { match, seats }) =>
      seats.includes(null) && !own.some(({ id }) => id === match);
    const waiting = [
      ...lobby.seeks.filter(({ name }) => name !== this.#session.name).map((wanted) => seekRow(this.#session, wanted)),
      ...lobby.matches.filter(isOpen).map((listing) => openRow(this.#session, listing)),
    ];
    const rest = h(
      "div.lobby",
      h(
        "div.tiles",
        this.#session.catalog.games.map((info) => gameTile(this.#session, info)),
      ),
      h(
        "div.lists",
        challengesView(this.#session),
        waiting.length > 0 && section("Waiting for an opponent", h("ul", waiting)),
        lobby.tournaments.length > 0 &&
          section(
            "Tournaments",
            h(
              "ul",
              lobby.tournaments.map((info) => tournamentRow(this.#session.catalog, info)),
            ),
          ),
      ),
      this.#liveView(),
      h(
        "div.side",
        onlineView(this.#session, lobby),
        section("Bring others", invitation(this.#session.sharing, "Link to this server")),
      ),
    );
    return [
      h("h1.spoken", `Play ${this.#session.catalog.games.map(({ title }) => title).join(", ")}`),
      this.#own.view(),
      rest,
    ];
  }
}
