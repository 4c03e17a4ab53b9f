// The forms that start a game, a challenge or a tournament. They remember their choices.

import { sideLabel } from "../boards/picture.js";
import { h } from "../dom.js";
import { openStudy } from "../model/study.js";
import { go } from "../router.js";
import { recall, remember } from "../storage.js";
import { openDialog } from "../ui/dialog.js";
import { choices, field } from "../ui/widgets.js";
import { capital, counted, sideName } from "../ui/words.js";
import { cardsChoice, chosenCards } from "./cards.js";
import { act } from "./name.js";

/**
 * @import { Session } from "../model/session.js"
 * @import { Catalog } from "../model/catalog.js"
 */

/** @typedef {"computer" | "friend" | "quick" | "here"} Opponent */

const OPPONENTS = { computer: "Computer", friend: "A friend", quick: "Anyone", here: "This device" };
const START = { computer: "Play", friend: "Get the link", quick: "Find an opponent", here: "Play" };
const CLOCKS = { "1+1": "1+1", "3+2": "3+2", "5+3": "5+3", "15+10": "15+10", other: "Other", days: "Days" };
const DAYS = { "1d": "1", "2d": "2", "3d": "3", "5d": "5", "7d": "7", "14d": "14" };
export const SIZES = { 5: "5", 7: "7", 9: "9", 11: "11", 13: "13", 15: "15" };
/** Shorter than the server's titles, which name the game too. @type {Record<string, string>} */
const VARIANTS = {
  six: "Six men",
  nine: "Nine men",
  twelve: "Twelve men",
  lasker: "Lasker",
  classic: "Classic",
  deck: "Deck",
  path: "Sensei's Path",
  merchant: "Merchant",
  generated: "Generated",
  expedition: "Expedition",
};

/** The variant of each daily map. @type {Record<string, string | undefined>} */
const DAILY = { today: "expedition", daily: "generated" };

const form = {
  game: /** @type {Api.Game} */ ("morris"),
  // Each game has a variant of its own, since two games can have one of the same name.
  morris: "six",
  onitama: "",
  tribe: "",
  opponent: "computer",
  level: "easy",
  size: "5",
  side: "random",
  clock: "none",
  // Between strangers and in a tournament, a game usually has a clock.
  clubClock: "5+3",
  rated: "yes",
  watched: "yes",
  otherClock: "10+5",
  theirClock: "10+0",
  days: "3d",
  listed: "no",
  commentary: "no",
  format: "swiss",
};
Object.assign(form, Object.fromEntries(new URLSearchParams(recall("setup") ?? "")));

/** @param {string} legend @param {keyof typeof form} key @param {Record<string, import("../dom.js").Child>} labels */
function choice(legend, key, labels) {
  const choose = (/** @type {string} */ value) => Object.assign(form, { [key]: value });
  if (!(form[key] in labels)) choose(Object.keys(labels)[0]);
  return choices(legend, labels, form[key], choose);
}

/** @param {Catalog} catalog @param {Record<string, string>} [more] */
function variantChoice(catalog, more) {
  const variants = catalog.games.find(({ game }) => game === form.game)?.variants ?? [];
  const labels = variants.map(({ variant, title }) => [variant, VARIANTS[variant] ?? title]);
  return choice("Variant", form.game, { ...Object.fromEntries(labels), ...more });
}

/** @param {Catalog} catalog */
function gameChoice(catalog) {
  const games = catalog.games.filter(({ seats }) => seats === 2);
  return [
    choice("Game", "game", Object.fromEntries(games.map(({ game, title }) => [game, title]))),
    variantChoice(catalog),
  ];
}

/** @typedef {"clock" | "clubClock"} ClockKey */

/** @param {ClockKey} key @param {Record<string, string>} labels */
const clockChoice = (key, labels) => [
  choice("Clock: minutes + seconds a turn", key, labels),
  form[key] === "days" && [
    choice("Days for each turn", "days", DAYS),
    h("p.hint", "You need never be online together. Move, leave, and come back when it is your turn."),
  ],
  form[key] === "other" &&
    field("Your clock", {
      required: true,
      value: form.otherClock,
      oninput: ({ target }) => (form.otherClock = target.value),
    }),
];

/** Odds are for one game, so each form starts without them. */
let hasOdds = false;

const mayGiveOdds = () => !["none", "days"].includes(form.clock);

const oddsChoice = (other = "Their") =>
  mayGiveOdds() && [
    choices(
      "Odds",
      { no: "Equal clocks", yes: "Different clocks" },
      hasOdds ? "yes" : "no",
      (wish) => (hasOdds = wish === "yes"),
    ),
    hasOdds &&
      field(`${other} clock`, {
        required: true,
        value: form.theirClock,
        oninput: ({ target }) => (form.theirClock = target.value),
      }),
  ];

const cards = () => (form.game === "onitama" ? chosenCards() : null);

/** @param {ClockKey} key */
function ratedChoice(key) {
  const oddity = key === "clock" && ((hasOdds && mayGiveOdds() && "odds") || (cards() && "chosen cards"));
  const why = form[key] === "none" ? "no clock" : oddity;
  return why
    ? choices("Ratings", { no: `Casual, as it has ${why}` }, "no", () => {})
    : choice("Ratings", "rated", { yes: "Rated", no: "Casual" });
}

const commentaryChoice = () => [
  choice("Commentary", "commentary", { no: "Off", yes: "For spectators" }),
  form.commentary === "yes" &&
    h("p.hint", "Spectators see who is ahead, and each turning point. The players never do."),
];

const commentary = () => form.commentary === "yes";

const sizeChoice = () => form.game === "onitama" && choice("Board size", "size", SIZES);

/** @param {Session} session */
const tableChoice = ({ link }) => form.game === "onitama" && [cardsChoice(link, form.onitama), sizeChoice()];

const size = () => (form.game === "onitama" ? Number(form.size) : null);

function sideChoice() {
  const sides = { first: sideLabel(form.game, 1), second: sideLabel(form.game, 2) };
  return choice("Your side", "side", { random: "Random", ...sides });
}

/** @param {Catalog} catalog */
export const levelLabels = (catalog) => Object.fromEntries(catalog.levels.map((level) => [level, capital(level)]));

const saveForm = () => remember("setup", String(new URLSearchParams(form)));

/** The terms chosen, which are kept for the next time. @param {ClockKey} key */
function terms(key) {
  saveForm();
  const clock = { other: form.otherClock, days: form.days }[form[key]] ?? form[key];
  return {
    game: form.game,
    variant: form[form.game],
    clock: clock === "none" ? null : clock,
    rated: form.rated === "yes",
  };
}

/** @param {string} other Who takes the other seat. */
function matchAgainst(other) {
  const isFirst = other === "me" || (form.side === "random" ? Math.random() < 0.5 : form.side === "first");
  const bySeat = (/** @type {string} */ own, /** @type {string} */ theirs) => (isFirst ? [own, theirs] : [theirs, own]);
  const usual = terms("clock");
  const clock = usual.clock && hasOdds && mayGiveOdds() ? bySeat(usual.clock, form.theirClock).join("/") : usual.clock;
  return { ...usual, clock, ...cards(), size: size(), seats: bySeat("me", other) };
}

/** Sends a command that may begin a match, and opens that match. @param {Session} session @param {Api.Command} command */
export async function start(session, command) {
  const reply = await act(session, command);
  if (reply.event === "state") go(`/m/${reply.match}`);
  return reply;
}

/** @param {Session} session @param {Api.Terms & { rated: boolean, commentary?: boolean }} wanted */
export const seek = (session, { game, variant, clock, rated, commentary }) =>
  start(session, { cmd: "quick", game, variant, clock, rated, commentary });

/** @param {Session} session */
function startGame(session) {
  if (form.opponent === "quick") return seek(session, terms("clubClock"));
  if (form.opponent === "friend")
    return start(session, {
      cmd: "create",
      ...matchAgainst("open"),
      commentary: commentary(),
      private: form.listed === "no",
    });
  return start(session, { cmd: "create", ...matchAgainst(form.opponent === "here" ? "me" : form.level) });
}

/** @param {Session} session @param {Api.Game} game @param {Opponent} opponent */
export function newGame(session, game, opponent) {
  Object.assign(form, { game, opponent });
  // Days were chosen for a friend, and would only lose a forgotten game to the computer.
  if (opponent === "computer" && form.clock === "days") form.clock = "none";
  hasOdds = false;
  const body = () => [
    variantChoice(session.catalog),
    choice("Opponent", "opponent", OPPONENTS),
    form.opponent === "computer" && choice("Level", "level", levelLabels(session.catalog)),
    form.opponent === "quick"
      ? [clockChoice("clubClock", { ...CLOCKS, none: "None" }), ratedChoice("clubClock")]
      : clockChoice("clock", { none: "None", ...CLOCKS }),
    form.opponent !== "quick" && oddsChoice(form.opponent === "here" ? `${sideName(2)}'s` : undefined),
    form.opponent !== "quick" && tableChoice(session),
    ["computer", "friend"].includes(form.opponent) && sideChoice(),
    form.opponent === "friend" && [
      ratedChoice("clock"),
      choice("Who can join", "listed", { no: "Whoever has the link", yes: "The lobby too" }),
      commentaryChoice(),
    ],
  ];
  const label = () => START[/** @type {Opponent} */ (form.opponent)];
  return openDialog({ title: session.catalog.title({ game }), body, submit: { label, run: () => startGame(session) } });
}

/** @param {Session} session @param {string} variant @param {boolean} daily */
export const startRun = (session, variant, daily) =>
  start(session, { cmd: "create", game: "tribe", seats: ["me"], variant, daily });

/** @param {Session} session @param {string} [variant] */
export async function newRun(session, variant) {
  const { story } = await session.link.fetch("rules", { cmd: "rules", game: "tribe" });
  form.game = "tribe";
  form.tribe = variant ?? (form.tribe || "expedition");
  const body = () => [
    h("p.story", story),
    variantChoice(session.catalog, { today: "Today's expedition", daily: "Today's map" }),
    h(
      "p.hint",
      ["expedition", "today"].includes(form.tribe) && "No dice: each monster shows its moves, and you play for par. ",
      form.tribe in DAILY && "Everyone here gets the same map, and only your first try counts.",
    ),
  ];
  const run = () => {
    saveForm();
    return startRun(session, DAILY[form.tribe] ?? form.tribe, form.tribe in DAILY);
  };
  return openDialog({ title: session.catalog.title({ game: "tribe" }), body, submit: { label: () => "Set out", run } });
}

/** @param {Session} session @param {string} name */
export function newChallenge(session, name) {
  hasOdds = false;
  const body = () => [
    gameChoice(session.catalog),
    clockChoice("clock", { none: "None", ...CLOCKS }),
    oddsChoice(),
    tableChoice(session),
    sideChoice(),
    ratedChoice("clock"),
    choice("Who can watch", "watched", { yes: "Anyone", no: "Whoever has the link" }),
    commentaryChoice(),
  ];
  const run = () =>
    start(session, {
      cmd: "challenge",
      name,
      ...matchAgainst("open"),
      commentary: commentary(),
      private: form.watched === "no",
    });
  return openDialog({ title: `Challenge ${name}`, body, submit: { label: () => "Challenge", run } });
}

/** Plays the computer from a position, as the side to move. @param {Session} session @param {Api.Terms} terms @param {Api.Position} from */
export function playFrom(session, { game, variant }, { position, view }) {
  const seats = () => (view.turn === 1 ? ["me", form.level] : [form.level, "me"]);
  const run = () => start(session, { cmd: "create", game, variant, position, seats: seats() });
  const body = () => choice("Level", "level", levelLabels(session.catalog));
  return openDialog({ title: "Play the computer from here", body, submit: { label: () => "Play", run } });
}

/** @param {Session} session */
export function newAnalysis(session) {
  const run = async () =>
    openStudy(await session.link.fetch("line", { cmd: "line", game: form.game, variant: form[form.game] }));
  return openDialog({
    title: "New analysis",
    body: () => gameChoice(session.catalog),
    submit: { label: () => "Open", run },
  });
}

export const SEASON_HINT = "Tournaments that name the same season share a table of points.";

/** How many of the rounds chosen a Swiss can have. @param {number} rounds @param {number | null} players */
function roundsHint(rounds, players) {
  const fewest = rounds + (rounds % 2 === 0 ? 1 : 0);
  if (rounds < 2 || (players ?? 0) >= fewest) return null;
  if (players === null || players < 2)
    return `Nobody meets twice, so with fewer than ${fewest} players it has fewer rounds.`;
  const most = counted(players + (players % 2) - 1, "round");
  return `${players} players have ${most}, not ${rounds}, since nobody meets twice.`;
}

/** @param {Session} session @param {string[]} seasons The names to suggest. */
export function newTournament(session, seasons) {
  /** @type {Record<string, string | undefined>} */
  const typed = {};
  const number = (/** @type {string} */ name) => (typed[name] ? Number(typed[name]) : null);
  /** @param {string} label @param {string} name @param {import("../dom.js").Props} props */
  const optional = (label, name, props) =>
    field(label, { ...props, oninput: ({ target }) => (typed[name] = target.value.trim() || undefined) });
  const body = () => [
    optional("Title", "title", { placeholder: "Optional" }),
    gameChoice(session.catalog),
    sizeChoice(),
    choice("Format", "format", { swiss: "Swiss", round_robin: "Round robin" }),
    clockChoice("clubClock", { ...CLOCKS, none: "None" }),
    form.clubClock === "none" &&
      h("p.hint", "A round lasts until its slowest game ends, or you set that game's result."),
    ratedChoice("clubClock"),
    h(
      "div.columns",
      optional("Players", "players", { type: "number", min: 2, placeholder: "Any" }),
      form.format === "swiss" && optional("Rounds", "rounds", { type: "number", min: 1, placeholder: "Auto" }),
      optional("Games a pairing", "games", { type: "number", min: 1, placeholder: "1" }),
    ),
    h("p.hint", "With a number of players, it starts once they have entered. Without, you start it."),
    form.format === "swiss" && h("p.hint", { role: "status" }, roundsHint(number("rounds") ?? 0, number("players"))),
    optional("Season", "season", { placeholder: "Optional", list: "seasons" }),
    h(
      "datalist",
      { id: "seasons" },
      seasons.map((value) => h("option", { value })),
    ),
    h("p.hint", SEASON_HINT),
    commentaryChoice(),
  ];
  const run = async () => {
    const isSwiss = form.format === "swiss";
    const chosen = terms("clubClock");
    const reply = await act(session, {
      cmd: "tournament_open",
      ...chosen,
      clock: chosen.clock ?? "none",
      commentary: commentary(),
      season: typed.season,
      title: typed.title,
      players: number("players"),
      games: number("games"),
      rounds: isSwiss ? number("rounds") : null,
      size: size(),
      format: isSwiss ? "swiss" : "round_robin",
    });
    if (reply.event === "tournament") go(`/t/${reply.tournament}`);
  };
  return openDialog({ title: "New tournament", body, submit: { label: () => "Open it", run } });
}
