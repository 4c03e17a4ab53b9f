// The parts of a tournament or a season that several screens show.

import { emblem } from "../../boards/picture.js";
import { h } from "../../dom.js";
import { countdown } from "../../ui/clock.js";
import { art, row } from "../../ui/widgets.js";
import { counted, dateText, dotted } from "../../ui/words.js";

/**
 * @import { Catalog } from "../../model/catalog.js"
 * @import { Tournament } from "../../model/tournament.js"
 */

/** A step of the podium names at most this many. */
const NAMED = 3;

/** Who has won, or why it stands still. @param {Api.Tournament} tournament */
export const newsView = ({ news, winners }) =>
  news && (winners.length > 0 ? h("p.winner", art("artifact"), h("span", news)) : h("p.news", news));

/** What it waits for, with a countdown if it knows how long. @param {Tournament} tournament */
export const outlookView = ({ outlook, wait_ms, read }) =>
  outlook &&
  h("span.outlook", outlook, wait_ms !== null && [" ", countdown("strong", wait_ms, read, { isExact: false })]);

/** A name on the podium, whose size depends on its longest word. @param {string | null} name */
function podiumName(name) {
  const letters = Math.max(...(name ?? "").split(" ").map((word) => word.length));
  return h("bdi", { style: `--letters:${letters}` }, name);
}

/** @param {Api.Tournament} tournament */
export function podiumView({ podium }) {
  const steps = [1, 2, 3].map((place) => {
    const rows = podium.filter((row) => row.place === place);
    const names = rows.slice(0, NAMED).map(({ name }) => podiumName(name));
    const more = rows.length > NAMED && h("small", `and ${rows.length - NAMED} more`);
    const step = rows.length > 0 && h("div", h("strong", place), h("small", counted(rows[0].points, "point")));
    return step && h("li", { class: `place-${place}` }, place === 1 && art("artifact"), names, more, step);
  });
  return podium.length > 0 && h("ol.podium", { "aria-label": "Podium" }, steps);
}

/** @param {Catalog} catalog @param {Api.TournamentInfo} info */
export function tournamentRow(catalog, info) {
  const outcome = dotted(info.winners_text ?? info.stage_text, info.date !== null && dateText(info.date));
  const settings = dotted(
    info.format_text,
    catalog.describe(info),
    info.clock === null && "No clock",
    counted(info.players, "player"),
    info.stage !== "finished" && `id ${info.tournament}`,
  );
  const detail = [h("span.sequel", outcome), settings];
  const open = h("a.button", { href: `/t/${info.tournament}`, class: info.stage === "open" && "primary" }, "Open");
  return row(emblem(info.game), h("bdi", info.title), detail, open);
}
