// The moves on an analysis board: a game, and the variations that branch from it.

/** @typedef {Api.Position & Pick<Api.Annotated, "mark" | "comment"> & { parent: number, children: number[], outcome?: string | null }} Node */

export class Tree {
  /**
   * @param {Node[]} nodes The root is first, and a node's first child continues its line.
   * @param {number} at The node that is shown.
   */
  constructor(nodes, at = 0) {
    this.nodes = nodes;
    this.at = at;
  }

  /** @param {Api.Line} line */
  static of({ plies, branches, outcome }) {
    const main = plies.map((ply, index) => ({ ...ply, parent: index - 1, outcome: plies[index + 1] ? null : outcome }));
    /** @type {Node[]} */
    const nodes = [];
    for (const { ply, position, view, messages, mark, comment, parent, outcome } of [...main, ...branches]) {
      nodes[parent]?.children.push(nodes.length);
      nodes.push({ ply, position, view, messages, mark, comment, parent, outcome, children: [] });
    }
    return new Tree(nodes, plies.length - 1);
  }

  get here() {
    return this.nodes[this.at];
  }

  /** The child that a move leads to, if it has been played before. @param {number} parent @param {string | undefined} move */
  find(parent, move) {
    return this.nodes[parent].children.find((child) => this.nodes[child].view.last?.move === move);
  }

  /** Returns the node's index. @param {number} parent @param {Api.Position} position @param {string | null} [outcome] */
  add(parent, { position, view, messages }, outcome) {
    const known = this.find(parent, view.last?.move);
    if (known !== undefined) return known;
    const { children, ply } = this.nodes[parent];
    children.push(this.nodes.length);
    return this.nodes.push({ position, view, messages, outcome, ply: ply + 1, parent, children: [] }) - 1;
  }

  /** The nodes from the root, through this one, to the end of its line. @param {number} node */
  lineThrough(node) {
    const line = [];
    for (let at = node; at >= 0; at = this.nodes[at].parent) line.unshift(at);
    for (let at = this.nodes[node].children[0]; at; at = this.nodes[at].children[0]) line.push(at);
    return line;
  }

  /** The game itself, by ply. */
  get main() {
    return this.lineThrough(0);
  }

  get mainPlies() {
    return this.main.map((node) => this.nodes[node]);
  }

  get isOnMain() {
    return this.main[this.here.ply] === this.at;
  }

  /** The position and moves that name a line to the server. @param {number[]} line */
  describe(line) {
    return {
      position: this.nodes[0].position,
      moves: line.slice(1).map((node) => this.nodes[node].view.last?.move ?? ""),
    };
  }

  /** The moves after a node, with their variations, comments and marks, as the server reads them. @returns {string} */
  write(from = 0) {
    /** @param {number} node */
    const word = (node) => {
      const { view, mark = "", comment } = this.nodes[node];
      return [node > 0 && view.last?.move + mark, comment && `{${comment.replace(/\s+/g, " ").replaceAll("}", ")")}}`];
    };
    const words = word(from);
    for (let at = from; this.nodes[at].children.length > 0; at = this.nodes[at].children[0]) {
      const [next, ...others] = this.nodes[at].children;
      words.push(...word(next), ...others.map((other) => `(${this.write(other)})`));
    }
    return words.filter(Boolean).join(" ");
  }

  /** Makes the line that is shown the main line. */
  promote() {
    for (let at = this.at; at > 0; at = this.nodes[at].parent) {
      const parent = this.nodes[this.nodes[at].parent];
      parent.children = [at, ...parent.children.filter((child) => child !== at)];
    }
  }

  /** Deletes the move that is shown, and all after it. */
  prune() {
    const { at } = this;
    this.at = this.here.parent;
    this.here.children = this.here.children.filter((child) => child !== at);
  }

  /** Goes along the present line, as far as it reaches. @param {number} ply */
  step(ply) {
    const line = this.lineThrough(this.at);
    this.at = line[Math.max(0, Math.min(ply, line.length - 1))];
  }

  /** Goes back to where the present variation left the game. */
  leaveVariation() {
    while (!this.isOnMain) this.at = this.here.parent;
  }
}
