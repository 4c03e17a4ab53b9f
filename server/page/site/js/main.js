// Joins the parts: the address picks a screen, and the session's news reaches it.

import { mount, redraw } from "./dom.js";
import { acceptInvitation } from "./invitation.js";
import { session } from "./model/session.js";
import { Refusal } from "./net/socket.js";
import { go, route } from "./router.js";
import { LeaderboardScreen } from "./screens/leaderboard.js";
import { LobbyScreen } from "./screens/lobby.js";
import { MatchScreen } from "./screens/match/match.js";
import { ProfileScreen } from "./screens/profile.js";
import { RulesScreen } from "./screens/rules.js";
import { AnalysisScreen } from "./screens/study/analysis.js";
import { LearnScreen } from "./screens/study/learn.js";
import { LessonScreen } from "./screens/study/lesson.js";
import { PuzzleScreen } from "./screens/study/puzzle.js";
import { TournamentScreen } from "./screens/tournament.js";
import { TournamentsScreen } from "./screens/tournaments.js";
import { WallScreen } from "./screens/wall.js";
import { WatchScreen } from "./screens/watch.js";
import { shell } from "./shell.js";
import { closeDialogs } from "./ui/dialog.js";
import { sound } from "./ui/sound.js";
import { toast } from "./ui/toast.js";
import { sentence, versus } from "./ui/words.js";

/** @import { Screen } from "./router.js" */

/** By the first segment of the path. src/lib.rs lists the same. @type {Record<string, (...rest: string[]) => Screen>} */
const SCREENS = {
  "": () => new LobbyScreen(),
  analysis: () => new AnalysisScreen(),
  leaderboard: (game, variant) => new LeaderboardScreen(game, variant),
  learn: (game) => (game ? new LessonScreen(game) : new LearnScreen()),
  m: (id = "") => new MatchScreen(id),
  puzzles: (game, kind) => new PuzzleScreen(game, kind),
  rules: (game, variant) => new RulesScreen(game, variant),
  t: (id = "") => new TournamentScreen(id),
  tournaments: () => new TournamentsScreen(),
  tv: (tournament) => new WallScreen(tournament),
  u: (name = "") => new ProfileScreen(name),
  watch: () => new WatchScreen(),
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
  const board = [...session.matches.values()].find(({ isMine, isLive, state }) => isMine && isLive && state.tournament);
  if (!board) return;
  const { tournament } = board.state;
  const isEarlierGame =
    screen instanceof MatchScreen && screen.match?.isMine && screen.match.state.tournament === tournament;
  if (isEarlierGame || ["/", `/t/${tournament}`].includes(location.pathname)) go(`/m/${board.id}`);
}

session.onnews = (news) => {
  redraw();
  if (news.kind === "loaded") {
    load().then(returnToBoard);
  } else if (news.kind === "event") {
    const { event } = news;
    if (event.event === "notice") toast(`From the host: ${event.text}`);
    if (event.event === "challenge") sound("turn");
    screen.receive?.(event);
  } else if (news.kind === "declined") {
    toast("Your offer was declined.");
  } else if ("match" in news) {
    const path = `/m/${news.match.id}`;
    const hasBegun = news.kind === "begun";
    if (session.isBetweenPeople(news.match)) sound("turn");
    if (path === location.pathname) return;
    if (hasBegun && !screen.isBusy?.()) go(path);
    else toast(`${hasBegun ? "Your match has begun" : "Your turn"}: ${versus(news.match.state.seats)}`, path);
  }
};

route(([first, ...rest]) => {
  if (acceptInvitation() && session.link.refusal) session.link.connect();
  closeDialogs();
  screen?.close?.();
  screen = (SCREENS[first] ?? SCREENS[""])(...rest);
  load();
});

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (screen.key?.(event)) event.preventDefault();
  redraw();
});
addEventListener("resize", redraw);
addEventListener("online", () => session.link.wake());
document.addEventListener("visibilitychange", () => document.hidden || session.link.wake());

mount(/** @type {Element} */ (document.getElementById("app")), () => {
  screen.update?.();
  const isAwaited = [...session.matches.values()].some((match) => match.isMyTurn && session.isBetweenPeople(match));
  document.title = `${isAwaited ? "● Your turn · " : ""}${screen.title()} · Parlor`;
  return shell(screen);
});
session.link.connect();

// In the document, the drawings share the page's colours and need no request of their own.
const drawings = await (await fetch("/art.svg")).text();
document.getElementById("art")?.append(new DOMParser().parseFromString(drawings, "image/svg+xml").documentElement);
