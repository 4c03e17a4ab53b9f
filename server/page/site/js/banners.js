// What calls for the visitor on any screen: an offer, a challenge, a clock that runs elsewhere, their own search.

import { emblem } from "./boards/picture.js";
import { act } from "./dialogs/name.js";
import { start } from "./dialogs/setup.js";
import { h } from "./dom.js";
import { go } from "./router.js";
import { toastsView } from "./ui/toast.js";
import { banner, button, iconButton, primary, row, section } from "./ui/widgets.js";
import { dotted, versus } from "./ui/words.js";

/**
 * @import { Match } from "./model/match.js"
 * @import { Session } from "./model/session.js"
 */

/** @param {string} id */
const isShown = (id) => location.pathname.toLowerCase() === `/m/${id}`;

/** What the visitor will answer later: a challenge in the lobby, and an offer at its board. @type {Set<string>} */
const putOff = new Set();

/** @param {string} key */
const later = (key) => iconButton("close", "Later", () => putOff.add(key));

/** @param {Session} session @param {Match} match */
function offerBanner(session, match) {
  const { id, state } = match;
  if (!state.offer || !match.can("decline")) return null;
  // It can wait for a look at the board, and the lobby tells of it.
  if (match.isOverDays && match.isLive && !isShown(id)) return null;
  const { kind, from } = state.offer;
  const key = `${id} ${state.rev} ${kind}`;
  if (!isShown(id) && putOff.has(key)) return null;
  const elsewhere = !isShown(id) && later(key);
  const decline = () => act(session, { cmd: "decline", match: id });
  if (from === session.name) {
    return banner(`offer ${id}`, state.offer_text, "Waiting for an answer…", button("Withdraw", decline), elsewhere);
  }
  const unrates = state.rated && ["undo", "reset", "more_time"].includes(kind);
  const accept = async () => {
    await act(session, { cmd: kind, match: id });
    go(`/m/${match.state.next ?? id}`);
  };
  return banner(
    `offer ${id}`,
    state.offer_text,
    dotted(!isShown(id) && `In ${session.catalog.title(state)}`, unrates && "That makes the game casual."),
    match.can(kind) && primary("Accept", accept),
    button("Decline", decline),
    elsewhere,
  );
}

/** Beside a phone's board, the terms take the place of Decline. @param {Session} session @param {Api.Challenge} challenge */
const answers = (session, { match }) => [
  primary("Accept", () => start(session, { cmd: "join", match })),
  button("Decline", () => session.link.request({ cmd: "decline", match }), { class: "spare" }),
];

/** One at a time, so that a newcomer moves no button. @param {Session} session */
function challengeBanner(session) {
  const challenge = session.latestChallenges.find(({ match }) => !putOff.has(match));
  if (!challenge) return null;
  const { match, from } = challenge;
  const title = h("span.challenger", h("bdi", from), " challenges you");
  const detail = session.catalog.describe(challenge);
  return banner(`challenge ${match}`, title, detail, answers(session, challenge), later(match));
}

/** For the lobby: the challenges that have been put off. @param {Session} session */
export function challengesView(session) {
  const rows = session.latestChallenges
    .filter(({ match }) => putOff.has(match))
    .map((it) => row(emblem(it.game), h("bdi", it.from), session.catalog.describe(it), answers(session, it)));
  return rows.length > 0 && section("Challenges", h("ul", rows));
}

/** @param {Match} match */
function runningBanner({ id, state, isUrgent }) {
  if (!isUrgent || isShown(id)) return null;
  const title = state.tournament ? "Your tournament game is on" : "Your game is on";
  return banner(`running ${id}`, title, versus(state.seats), h("a.button.primary", { href: `/m/${id}` }, "Go to it"));
}

/** @param {Session} session */
function searchBanner(session) {
  const cancel = button("Cancel", () => session.link.request({ cmd: "quick_cancel" }));
  const { seeking, catalog } = session;
  return seeking && banner("search", "Looking for an opponent…", catalog.describe(seeking), cancel);
}

/** The most urgent is first, since a phone's board leaves room for only one. @param {Session} session */
export function bannersView(session) {
  const matches = [...session.matches.values()];
  /** No passing message hides an offer that waits at the board in view. @param {Match} match */
  const isPressing = ({ id, state }) => isShown(id) && state.offer?.from !== session.name;
  return [
    matches.filter(isPressing).map((match) => offerBanner(session, match)),
    toastsView(),
    matches.filter((match) => !isPressing(match)).map((match) => offerBanner(session, match)),
    matches.map(runningBanner),
    challengeBanner(session),
    searchBanner(session),
  ];
}
