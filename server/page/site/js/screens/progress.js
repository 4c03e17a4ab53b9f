// How someone gets on: a graph of each rating, and their score against each level of the computer.

import { emblem } from "../boards/picture.js";
import { h } from "../dom.js";
import { row, section } from "../ui/widgets.js";
import { dotted } from "../ui/words.js";

const WIDTH = 300;
const HEIGHT = 80;
/** Room for the figures on the left, and for the line's ends. */
const LEFT = 36;
const EDGE = 8;

/** @param {Api.Course} course */
function graph({ ratings }) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const x = (/** @type {number} */ index) => LEFT + (index * (WIDTH - LEFT - EDGE)) / (ratings.length - 1);
  const y = (/** @type {number} */ rating) =>
    HEIGHT - EDGE - ((rating - low) * (HEIGHT - 2 * EDGE)) / (high - low || 1);
  const last = ratings.length - 1;
  const label = `From ${ratings[0]} to ${ratings[last]}, and between ${low} and ${high}`;
  return h(
    "svg.course",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [low, high].map((rating) => [
      h("path", { d: `M${LEFT} ${y(rating)}H${WIDTH}` }),
      h("text", { y: y(rating) + 4 }, rating),
    ]),
    h("polyline", { points: ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ") }),
    h("circle", { cx: x(last), cy: y(ratings[last]), r: 4 }),
  );
}

/** A rating in games is shown anyway, so it has a card here only if it has a graph. @param {Api.Course} course */
function courseView(course) {
  const { title, ratings, puzzles } = course;
  const hasGraph = ratings.length > 1;
  return (
    (hasGraph || puzzles) &&
    h("section.panel", h("div.heading", h("h2", title), h("strong", ratings.at(-1))), hasGraph && graph(course))
  );
}

/** @param {Api.Tally} tally */
export const tallyText = ({ wins, draws, losses }) => `${wins} won, ${draws} drawn, ${losses} lost`;

/** @param {import("../model/catalog.js").Catalog} catalog @param {Api.Profile} profile */
export function progressView(catalog, { courses, levels }) {
  const cards = courses.map(courseView).filter(Boolean);
  const rows = levels.map((score) =>
    row(emblem(score.game), dotted(score.level, catalog.title(score)), tallyText(score)),
  );
  return [
    cards.length > 0 && h("div.courses", cards),
    rows.length > 0 && section("Against the computer", h("ul", rows)),
  ];
}
