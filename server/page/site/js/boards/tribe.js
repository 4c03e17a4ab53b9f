// A run of Save the Tribe that can be played: the map, the soldier's kit, and the menu of actions.

import { h, redraw } from "../dom.js";
import { art, button, icon, spoken } from "../ui/widgets.js";
import { capital } from "../ui/words.js";
import { pointerAt } from "./board.js";
import { DESERT, cellCentre, cellSize, describeDesert, desert } from "./desert.js";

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
  /** While this is set, the last step is still being shown. */
  #isStepping = false;

  /** @param {Api.Tribe} view @param {(move: string) => void} play */
  constructor(view, play) {
    this.#view = view;
    this.#play = play;
  }

  /** @param {Showing} showing */
  update({ view, ply, active, pending }) {
    if (view.game !== "tribe") return;
    if (ply !== this.#ply) {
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
    const prompts = {
      explore: "Choose a place to walk to.",
      fight: "Fight, or get away.",
      shop: "Buy, or leave.",
      over: "",
    };
    return prompts[this.#view.mode];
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
      desert(this.#view, { motion: this.#motion, from: this.#from, goal: this.#goal }),
    );
  }

  /** What the soldier has. */
  kit() {
    const { soldier, merchant } = this.#view;
    /** @param {string} name @param {string} label @param {string | number} amount */
    const item = (name, label, amount) => h("li", { title: label }, art(name), spoken(`${label}: `), amount);
    return h(
      "ul.kit",
      item("heart", "Health", soldier.health),
      item("elixir", "Elixirs", soldier.elixirs),
      item("shield", "Defence", soldier.defence),
      merchant && item("coin", "Coins", soldier.coins),
      item("key", "Keys", soldier.keys.join(",")),
    );
  }

  /** The actions of the moment. */
  menu() {
    const { menu, legal, mode } = this.#view;
    return menu.map((action) => {
      const isLegal = legal.some(({ move }) => move === action.move);
      const label = mode === "explore" ? [icon(action.move), spoken(capital(action.move))] : capital(action.move);
      const isRepeated = mode === "explore" || action.move === "attack";
      const choose = () => isLegal && this.#isActive && this.#choose(action);
      const key = h("kbd", { "aria-hidden": true }, action.key.toUpperCase());
      return button([label, key], choose, { key: action.move, "aria-disabled": !isLegal, "data-repeats": isRepeated });
    });
  }

  /** The hints that still matter. */
  hints() {
    return this.#view.caves
      .filter(({ state, key_with }) => state === "locked" && key_with.length > 0)
      .map(({ monster, key_with }) => h("p.hint", `Key ${monster} is with monster ${key_with.join(" or ")}.`));
  }

  /** @param {Api.TribeAction} action */
  #choose(action) {
    this.#goal = null;
    this.#play(action.move);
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
    this.#goal = cell && distance(cell, view.soldier.cell) > 0 ? cell : null;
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
