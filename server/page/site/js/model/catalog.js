// The games and the computer levels that the server offers.

import { timeControl } from "../ui/words.js";

const CHOSEN = { cards: "Chosen cards", pool: "Cards from a chosen pool", position: "Set-up position" };

export class Catalog {
  /** Empty until the first login is complete. @type {Api.GameInfo[]} */
  games = [];
  /** @type {string[]} */
  levels = [];

  /** It is asked for once, so that a move need not wait for it after a reconnection. @param {import("../net/link.js").Link} link */
  async load(link) {
    if (this.games.length > 0) return;
    ({ games: this.games, levels: this.levels } = await link.fetch("games", { cmd: "games" }));
  }

  /** @param {string | null} name */
  isComputer(name) {
    return name !== null && this.levels.includes(name);
  }

  /** @param {Api.Ranking} of */
  title({ game, variant, daily }) {
    if (daily) return variant === "expedition" ? "Today's expedition" : "Tribe, today's map";
    const info = this.games.find((info) => info.game === game);
    return info?.variants.find((one) => one.variant === variant)?.title ?? info?.title ?? game;
  }

  /** The game, its board's size, its start, its clock and whether it counts. @param {Api.Terms & { size?: number | null, chosen?: keyof CHOSEN | null, seat?: number | null, rated?: boolean, commentary?: boolean }} terms */
  describe({ game, variant, size, chosen, clock, rated, commentary, seat }) {
    const stakes = rated !== undefined && (rated ? "Rated" : game !== "tribe" && "Casual");
    return [
      this.title({ game, variant }),
      size && `${size}×${size}`,
      chosen && CHOSEN[chosen],
      timeControl(clock),
      seat && clock?.includes("/") && `${clock.split("/")[seat - 1]} for you`,
      stakes,
      commentary && "Commentary",
    ]
      .filter(Boolean)
      .join(" · ");
  }
}
