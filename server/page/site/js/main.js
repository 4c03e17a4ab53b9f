// Joins the parts: the address picks a screen, and the session's changes reach it.

import { offerDeviceCode } from "./dialogs/name.js";
import { redraw, render, startDrawing } from "./dom.js";
import { takeInvitation } from "./invitation.js";
import { Session } from "./model/session.js";
import { Refusal } from "./net/socket.js";
import { go, goUnasked, route } from "./router.js";
import { LeaderboardScreen } from "./screens/leaderboard.js";
import { LobbyScreen } from "./screens/lobby.js";
import { MatchScreen } from "./screens/match/match.js";
import { ModerationScreen, TranscriptScreen } from "./screens/moderation.js";
import { ProfileScreen } from "./screens/profile.js";
import { RulesScreen } from "./screens/rules.js";
import { SeasonScreen } from "./screens/season.js";
import { AnalysisScreen } from "./screens/study/analysis.js";
import { LearnScreen } from "./screens/study/learn.js";
import { LessonScreen } from "./screens/study/lesson.js";
import { PuzzleScreen } from "./screens/study/puzzle.js";
import { StudiesScreen } from "./screens/study/studies.js";
import { TournamentScreen } from "./screens/tournament.js";
import { TournamentsScreen } from "./screens/tournaments.js";
import { ProjectorScreen } from "./screens/projector.js";
import { WatchScreen } from "./screens/watch.js";
import { shell } from "./shell.js";
import { keepAwake } from "./ui/awake.js";
import { closeDialogs } from "./ui/dialog.js";
import { sound } from "./ui/sound.js";
import { dropUnmeantTaps, notingChanges } from "./ui/taps.js";
import { toast } from "./ui/toast.js";
import { isTyping } from "./ui/typing.js";
import { sentence, versus } from "./ui/words.js";

/** @import { Screen } from "./router.js" */

const session = new Session(onchange);
const { link, catalog } = session;

/** By the first segment of the path. src/lib.rs lists the same. @type {Record<string, (...rest: string[]) => Screen>} */
const SCREENS = {
  "": () => new LobbyScreen(session),
  analysis: () => new AnalysisScreen(session),
  leaderboard: (game, variant) => new LeaderboardScreen(link, catalog, game, variant),
  learn: (game, variant) => (game ? new LessonScreen(session, game, variant) : new LearnScreen(link, catalog)),
  m: (id = "") => new MatchScreen(session, id),
  moderation: (id) => (id ? new TranscriptScreen(session, id) : new ModerationScreen(session)),
  puzzles: (game, kind) => new PuzzleScreen(session, game, kind),
  rules: (game, variant) => new RulesScreen(link, catalog, game, variant),
  season: () => new SeasonScreen(session),
  s: (id) => (id ? new AnalysisScreen(session, id) : new StudiesScreen(session)),
  t: (id = "") => new TournamentScreen(session, id),
  tournaments: () => new TournamentsScreen(session),
  tv: (tournament) => new ProjectorScreen(session, tournament),
  u: (name = "") => new ProfileScreen(session, name),
  watch: () => new WatchScreen(session),
};

/** @type {Screen} */
let screen;

/** A refusal that nobody has dealt with is shown. @param {unknown} error */
function isExplained(error) {
  if (error instanceof Refusal && error.code !== "cancelled") toast(sentence(error.message));
  return error instanceof Refusal;
}
addEventListener("error", (event) => isExplained(event.error) && event.preventDefault());
addEventListener("unhandledrejection", (event) => isExplained(event.reason) && event.preventDefault());

async function load() {
  try {
    if (session.isReady) await screen.load?.();
  } catch (error) {
    // The next connection loads it again.
    if (!(error instanceof Refusal && error.code === "connection")) throw error;
  } finally {
    redraw();
  }
}

/** Whoever comes back to a tournament lands on their present board. */
function returnToBoard() {
  const board = [...session.matches.values()].find(({ isUrgent, state }) => isUrgent && state.tournament);
  if (!board) return;
  const { tournament } = board.state;
  const isEarlierGame =
    screen instanceof MatchScreen && screen.match?.isMine && screen.match.state.tournament === tournament;
  if (isEarlierGame || ["/", `/t/${tournament}`].includes(location.pathname)) goUnasked(`/m/${board.id}`);
}

/** The lobby keeps it, unless its own board is in view. @param {import("./model/session.js").Ending} ending */
function tellEnding(ending) {
  const path = `/m/${ending.match}`;
  if (location.pathname === path) return;
  session.endings.set(ending.match, ending);
  if (location.pathname !== "/") toast(ending.text, path);
}

/** @param {import("./model/session.js").Change} change */
function onchange(change) {
  redraw();
  if (change.kind === "loaded") {
    load().then(returnToBoard);
  } else if (change.kind === "event") {
    const { event } = change;
    if (event.event === "notice") toast(event.text);
    if (event.event === "ended") tellEnding(event);
    screen.receive?.(event);
  } else if (change.kind === "entrant") {
    // The tournament's own screen says it.
    if (location.pathname !== `/t/${change.tournament}` && !screen.isBare)
      toast(change.alert, `/t/${change.tournament}`);
  } else if (change.kind === "ended") {
    const { match, game, seats, status } = change.match.state;
    tellEnding({ match, game, text: `${versus(seats)}: ${sentence(status.title)} ${status.detail ?? ""}` });
  } else if (change.kind === "declined") {
    toast("Your offer was declined.");
  } else if (change.kind === "offered" || change.kind === "challenged") {
    sound("turn");
  } else if (change.kind === "searchEnded") {
    toast("Your wait for a quick match ended while you were disconnected.");
  } else if ("match" in change) {
    const path = `/m/${change.match.id}`;
    const hasBegun = change.kind === "begun";
    if (change.match.isBetweenPeople) sound("turn");
    if (path === location.pathname) return;
    // A game over days is in no hurry, and takes the place only of the lobby.
    const isWelcome = change.match.isOverDays ? location.pathname === "/" : !screen.isBusy?.();
    if (hasBegun && isWelcome) goUnasked(path);
    else if (!change.match.isUrgent)
      toast(`${hasBegun ? "Your match has begun" : "Your turn"}: ${versus(change.match.state.seats)}`, path);
  }
}

route(([first, ...rest]) => {
  closeDialogs();
  const invitation = takeInvitation();
  if (invitation) link.invitation = invitation;
  if (invitation?.password && link.refusal) link.connect();
  if (invitation?.code) offerDeviceCode(link, invitation.code);
  screen?.close?.();
  screen = (SCREENS[first] ?? SCREENS[""])(...rest);
  load();
});

addEventListener("keydown", (event) => {
  if (isTyping(event) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const next = event.key === ">" && session.nextTurn(screen instanceof MatchScreen ? screen.match?.id : undefined);
  if (next) go(`/m/${next.id}`);
  else if (screen.key?.(event)) event.preventDefault();
  redraw();
});
addEventListener("resize", redraw);
addEventListener("online", () => link.wake());
// A notification has been tapped.
if ("serviceWorker" in navigator) navigator.serviceWorker.onmessage = ({ data }) => go(data);
document.addEventListener("visibilitychange", () => document.hidden || link.wake());

const app = /** @type {Element} */ (document.getElementById("app"));
startDrawing(() => {
  screen.update?.();
  const isAwaited = [...session.matches.values()].some((match) => match.isMyTurn && match.isBetweenPeople);
  document.title = `${isAwaited ? "● Your turn · " : ""}${screen.title()} · Parlor`;
  keepAwake(screen.keepsAwake?.() ?? false);
  notingChanges(() => render(app, shell(session, screen)));
});
dropUnmeantTaps();
link.connect();

// In the document, the drawings share the page's colours and need no request of their own.
const drawings = await (await fetch(new URL("../art.svg", import.meta.url))).text();
document.getElementById("art")?.append(new DOMParser().parseFromString(drawings, "image/svg+xml").documentElement);
