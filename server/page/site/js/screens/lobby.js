// The lobby: start a game, take up someone's offer of one, or see what is being played.

import { emblem, picture } from "../boards/picture.js";
import { newChallenge, newGame, newRun, seek, start } from "../dialogs/setup.js";
import { h } from "../dom.js";
import { session } from "../model/session.js";
import { invitation } from "../ui/invite.js";
import { button, cover, empty, person, primary, row, section } from "../ui/widgets.js";
import { counted, dotted, gameTitle, termsText, versus } from "../ui/words.js";
import { tournamentRow } from "./tournaments.js";

const PICTURED = 4;
const REFRESH_MS = 3000;
const BLURBS = {
  morris: "Line up three men and take one of theirs.",
  onitama: "Five cards, two masters, one temple each.",
  tribe: "One soldier, seven monsters and a desert.",
};

/** @param {Api.GameInfo} info */
function gameTile({ game, title, seats }) {
  const actions =
    seats === 1
      ? primary("Set out", newRun)
      : [
          primary("Computer", () => newGame(game, "computer")),
          button("A friend", () => newGame(game, "friend")),
          button("Anyone", () => newGame(game, "quick")),
        ];
  const learn = h("a.hint", { href: `/learn/${game}`, "aria-label": `Learn ${title}` }, "Learn");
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

/** @param {Api.Listing} listing */
function openRow(listing) {
  const { match, seats, ratings } = listing;
  const seat = seats.findIndex(Boolean);
  const detail = dotted(termsText(listing), listing.rated && "Rated");
  const join = primary("Play", () => start({ cmd: "join", match }));
  return row(emblem(listing.game), rated(seats[seat], ratings[seat]), detail, join);
}

/** @param {Api.Seek} wanted */
function seekRow(wanted) {
  const accept = primary("Play", () => seek(wanted));
  return row(emblem(wanted.game), rated(wanted.name, wanted.rating), dotted(termsText(wanted), "Quick match"), accept);
}

/** @param {import("../model/match.js").Match} match */
function ownRow({ id, state, isMyTurn, isWaiting }) {
  const standing = isWaiting ? "Waiting for an opponent" : isMyTurn && "Your turn";
  const open = h("a.button", { href: `/m/${id}`, class: isMyTurn && "primary" }, "Open");
  return row(emblem(state.game), versus(state.seats), dotted(termsText(state), standing), open);
}

/** @param {Api.Listing} listing */
const liveDetail = (listing) => dotted(termsText(listing), listing.spectators > 0 && `${listing.spectators} watching`);

/** @param {Api.Lobby} lobby */
function onlineView({ online, online_count }) {
  const people = online.map((name) => {
    const challenge = button("Challenge", () => newChallenge(name), { "aria-label": `Challenge ${name}` });
    return h("li.row", { key: name }, h("div", person(name)), name === session.name ? h("small", "you") : challenge);
  });
  return section(
    `Here now: ${online_count}`,
    people.length > 0 ? h("ul", people) : empty("Nobody has chosen a name yet."),
    online_count > online.length && empty(`And ${counted(online_count - online.length, "other")}.`),
  );
}

export class LobbyScreen {
  /** @type {Api.Lobby | undefined} */
  #lobby;
  /** The latest position of each pictured match. Asking for it does not make one a spectator. @type {Map<string, Api.Ply>} */
  #positions = new Map();
  #limit = 100;
  #timer = setInterval(() => session.isReady && !document.hidden && this.load(), REFRESH_MS);

  title() {
    return "Play";
  }

  load() {
    session.send({ cmd: "list", follow: true, limit: this.#limit });
  }

  close() {
    clearInterval(this.#timer);
    session.send({ cmd: "list", limit: 1 });
  }

  /** @param {Api.Event} event */
  receive(event) {
    if (event.event === "history" && event.plies.length > 0) this.#positions.set(event.match, event.plies[0]);
    if (event.event !== "matches") return;
    this.#lobby = event;
    for (const { match, ply } of this.#live().slice(0, PICTURED)) {
      if (this.#positions.get(match)?.ply !== ply) session.send({ cmd: "history", match, from: ply, limit: 1 });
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
        h("small", liveDetail(listing)),
      );
    });
    const rows = live.slice(PICTURED).map((listing) => {
      const watch = h("a.button", { href: `/m/${listing.match}` }, "Watch");
      return row(emblem(listing.game), versus(listing.seats), liveDetail(listing), watch);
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
    const own = [...session.matches.values()].filter((match) => match.isMine && !match.state.result);
    const isOpen = (/** @type {Api.Listing} */ { match, seats }) =>
      seats.includes(null) && !own.some(({ id }) => id === match);
    const waiting = [
      ...lobby.seeks.filter(({ name }) => name !== session.name).map(seekRow),
      ...lobby.matches.filter(isOpen).map(openRow),
    ];
    return h(
      "div.lobby",
      h("h1.spoken", `Play ${session.games.map(gameTitle).join(", ")}`),
      h("div.tiles", session.games.map(gameTile)),
      h(
        "div.calls",
        own.length > 0 && section("Your games", h("ul", own.map(ownRow))),
        waiting.length > 0 && section("Waiting for an opponent", h("ul", waiting)),
        lobby.tournaments.length > 0 && section("Tournaments", h("ul", lobby.tournaments.map(tournamentRow))),
      ),
      this.#liveView(),
      h("div.side", onlineView(lobby), section("Bring others", invitation("Link to this server"))),
    );
  }
}
