// What calls for the visitor on any screen: an offer, a challenge, a clock that runs elsewhere, their own search.

import { act } from "./dialogs/name.js";
import { start } from "./dialogs/setup.js";
import { h } from "./dom.js";
import { go } from "./router.js";
import { banner, button, primary } from "./ui/widgets.js";
import { dotted, versus } from "./ui/words.js";

/**
 * @import { Match } from "./model/match.js"
 * @import { Session } from "./model/session.js"
 */

/** @param {string} id */
const isShown = (id) => location.pathname.toLowerCase() === `/m/${id}`;

/** @param {Session} session @param {Match} match */
function offerBanner(session, match) {
  const { id, state } = match;
  if (!state.offer || !match.can("decline")) return null;
  const { kind, from } = state.offer;
  const decline = () => act(session, { cmd: "decline", match: id });
  if (from === session.name) {
    return banner(`offer ${id}`, state.offer_text, "Waiting for an answer…", button("Withdraw", decline));
  }
  const unrates = state.rated && ["undo", "reset"].includes(kind);
  const accept = async () => {
    await act(session, { cmd: kind, match: id });
    go(`/m/${match.state.next ?? id}`);
  };
  return banner(
    `offer ${id}`,
    state.offer_text,
    dotted(!isShown(id) && `In ${session.catalog.title(state)}`, unrates && "That makes the game unrated."),
    match.can(kind) && primary("Accept", accept),
    button("Decline", decline),
  );
}

/** @param {Session} session @param {Api.Challenge} challenge */
function challengeBanner(session, challenge) {
  const { match, from } = challenge;
  return banner(
    `challenge ${match}`,
    [h("bdi", from), " challenges you"],
    session.catalog.describe(challenge),
    primary("Accept", () => start(session, { cmd: "join", match })),
    button("Decline", () => session.link.request({ cmd: "decline", match })),
  );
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
  return [
    matches.map((match) => offerBanner(session, match)),
    matches.map(runningBanner),
    session.latestChallenges.map((challenge) => challengeBanner(session, challenge)),
    searchBanner(session),
  ];
}
