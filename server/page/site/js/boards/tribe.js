// A run of Save the Tribe that can be played: the map, the soldier's kit, and the menu of actions.

import { h, redraw } from "../dom.js";
import { confirm } from "../ui/dialog.js";
import { art, button, icon, spoken } from "../ui/widgets.js";
import { capital } from "../ui/words.js";
import { pointerAt } from "./board.js";
import { DESERT, cellCentre, cellSize, describeDesert, desert } from "./desert.js";
import { placeList, places } from "./expedition.js";

/** @import { Showing } from "./board.js" */

const STEP_MS = 150;
/** @type {Record<string, string | undefined>} */
const ARROW_KEYS = { ArrowUp: "w", ArrowLeft: "a", ArrowDown: "s", ArrowRight: "d" };

/** @param {Api.Cell} a @param {Api.Cell} b */
const distance = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

/** @param {Api.Tribe} view @returns {Api.Cell[]} */
const cellsOf = ({ side }) =>
  Array.from({ length: side * side }, (_, at) => [Math.floor(at / side) + 1, (at % side) + 1]);

export class TribeBoard {
  #view;
  #play;
  #ply = NaN;
  #isActive = false;
  /** @type {number | undefined} */
  #motion;
  /** Where the soldier stood before. @type {Api.Cell | null} */
  #from = null;
  /** The cell that the soldier is walking to. @type {Api.Cell | null} */
  #goal = null;
  /** The place of an expedition that is being looked at, before the soldier is sent there. @type {import("./expedition.js").Place | undefined} */
  #chosen;
  /** The coach's action. @type {string | undefined} */
  #advice;
  /** While this is set, the last step is still being shown. */
  #isStepping = false;

  /** @param {Api.Tribe} view @param {(move: string) => void} play */
  constructor(view, play) {
    this.#view = view;
    this.#play = play;
  }

  /** @param {Showing} showing */
  update({ view, ply, active, pending, advice }) {
    if (view.game !== "tribe") return;
    this.#advice = advice?.move;
    if (ply !== this.#ply) {
      this.#chosen = undefined;
      this.#motion = ply === this.#ply + 1 ? ply : undefined;
      if (distance(view.soldier.cell, this.#view.soldier.cell) > 0) this.#from = this.#view.soldier.cell;
    }
    this.#view = view;
    this.#ply = ply;
    this.#isActive = active;
    if (view.mode !== "explore" || (!active && !pending)) this.#goal = null;
    if (this.#goal && active && !this.#isStepping) this.#walk(this.#goal);
  }

  /** Ends a walk. */
  stop() {
    this.#goal = null;
  }

  prompt() {
    return this.#view.task;
  }

  /** @param {KeyboardEvent} event */
  key({ key }) {
    const pressed = ARROW_KEYS[key] ?? key.toLowerCase();
    const action = this.#isActive && this.#view.legal.find((action) => action.key === pressed);
    if (action) this.#choose(action);
    return Boolean(action) || (this.#isActive && key in ARROW_KEYS);
  }

  view() {
    return h(
      "svg.board",
      {
        class: this.#isActive && this.#view.mode === "explore" && "walkable",
        viewBox: `0 0 ${DESERT} ${DESERT}`,
        role: "img",
        "aria-label": describeDesert(this.#view),
        onclick: (event) => this.#aim(event),
      },
      desert(this.#view, { motion: this.#motion, from: this.#from, goal: this.#goal, chosen: this.#chosen }),
    );
  }

  /** What the soldier has. */
  kit() {
    const { soldier, merchant, expedition } = this.#view;
    /** @param {string} name @param {string} label @param {string | number} amount */
    const item = (name, label, amount) => h("li", { title: label }, art(name), spoken(`${label}: `), amount);
    return h(
      "ul.kit",
      item("heart", "Health", soldier.health),
      item("elixir", "Elixirs", soldier.elixirs),
      expedition && item("sword", "Might", expedition.might),
      item("shield", "Defence", soldier.defence),
      merchant && item("coin", "Coins", soldier.coins),
      expedition
        ? h(
            "li.score",
            { title: "Score, and par" },
            spoken("Score: "),
            expedition.score,
            h("small", `par ${expedition.par}`),
          )
        : item("key", "Keys", soldier.keys.join(",")),
    );
  }

  /** The actions of the moment. */
  menu() {
    const { menu, legal, mode } = this.#view;
    return menu.map((action) => {
      const isLegal = legal.some(({ move }) => move === action.move);
      const name = [capital(action.move), action.stamina?.replace("-", "−")].filter(Boolean).join(" ");
      const label =
        mode === "explore"
          ? [icon(action.move), spoken(name)]
          : [h("span", name), action.text && h("small", action.text)];
      const marks = [
        action.warning && "fatal",
        action.move === this.#advice && "advised",
        mode !== "explore" && !action.stamina && !action.price && "minor",
      ];
      const isRepeated = mode === "explore" || action.move === "attack";
      const choose = () => isLegal && this.#isActive && this.#choose(action);
      const key = h("kbd", { "aria-hidden": true }, action.key.toUpperCase());
      return button([label, key], choose, {
        key: action.move,
        class: marks.filter(Boolean).join(" "),
        "aria-disabled": !isLegal,
        "data-repeats": isRepeated,
      });
    });
  }

  /** What is known of the caves that still matter. */
  hints() {
    const view = this.#view;
    if (view.expedition) return placeList(view, (cell) => this.#sendTo(cell));
    return view.caves.map(({ key_text }) => key_text && h("p.hint", `${key_text}.`));
  }

  /** @param {Api.Cell} cell */
  #sendTo(cell) {
    this.#chosen = undefined;
    this.#goal = cell;
    document.querySelector(".board")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Api.TribeAction} action */
  async #choose({ move, warning }) {
    this.#goal = null;
    if (!warning || (await confirm(`${capital(move)}?`, warning, "Go ahead"))) this.#play(move);
  }

  /** @param {MouseEvent} event */
  #aim(event) {
    const view = this.#view;
    const { x, y } = pointerAt(event);
    const half = cellSize(view) / 2;
    const cell = cellsOf(view).find((cell) => {
      const centre = cellCentre(view, cell);
      return Math.abs(centre.x - x) <= half && Math.abs(centre.y - y) <= half;
    });
    const place =
      cell && view.mode === "explore" ? places(view).find((it) => distance(it.cell, cell) === 0) : undefined;
    const before = this.#chosen;
    const isOnCard = Boolean(/** @type {Element} */ (event.target).closest(".place-card"));
    this.#chosen = undefined;
    this.#goal = null;
    if (before && (isOnCard || !place || place.picture === before.picture)) {
      // Open desert puts the card away, and costs no step.
      if (!before.shut && (isOnCard || place)) this.#goal = before.cell;
    } else if (place) this.#chosen = place;
    else if (cell && distance(cell, view.soldier.cell) > 0) this.#goal = cell;
  }

  /** @param {Api.Cell} goal */
  #walk(goal) {
    const { routes, legal } = this.#view;
    const step = legal.find(({ move }) => move === routes[goal[0] - 1][goal[1] - 1]);
    if (!step?.to || distance(step.to, goal) === 0) this.#goal = null;
    if (!step) return;
    this.#isStepping = true;
    setTimeout(() => {
      this.#isStepping = false;
      redraw();
    }, STEP_MS);
    this.#play(step.move);
  }
}
