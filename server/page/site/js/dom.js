// Screens describe what they show with h(), and render() changes the document to match. Elements that stay
// keep their focus, scroll position and animations. A string is only ever a text node.

/**
 * @typedef {{
 *   key?: string | number,
 *   onclick?: (event: MouseEvent) => unknown,
 *   onkeydown?: (event: KeyboardEvent) => unknown,
 *   onsubmit?: (event: SubmitEvent) => unknown,
 *   oninput?: (event: Event & { target: HTMLInputElement }) => unknown,
 *   drawn?: (element: HTMLElement) => void,
 *   [attribute: string]: unknown,
 * }} Props `drawn` is called whenever the element has been brought up to date.
 * @typedef {Tag | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";

export class Tag {
  /** @param {string} selector @param {Props} props @param {Children} children */
  constructor(selector, props, children) {
    const [name, ...classes] = selector.split(".");
    this.name = name;
    this.key = `${selector} ${props.key ?? ""}`;
    /** @type {Props} */
    this.props = { ...props, class: [classes, props.class].flat().filter(Boolean).join(" ") || null };
    this.children = children;
  }
}

/**
 * Describes an element, as in `h("a.button", { href: "/" }, "Lobby")`.
 * @param {string} selector @param {Props | Child} [first] @param {Children} children
 */
export function h(selector, first, ...children) {
  const isProps = first && typeof first === "object" && !(first instanceof Tag) && !Array.isArray(first);
  return isProps ? new Tag(selector, first, children) : new Tag(selector, {}, [first, children]);
}

/** @type {WeakMap<Node, Tag>} */
const shown = new WeakMap();

/** @param {Child} child @returns {(Tag | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child instanceof Tag) return [child];
  return child || child === 0 ? [String(child)] : [];
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value */
function setProp(element, name, value) {
  if (name === "key" || name === "drawn") return;
  if (name.startsWith("on")) {
    Reflect.set(element, name, typeof value === "function" ? redrawing(element, value) : null);
  } else if (name === "checked") {
    Reflect.set(element, name, value);
  } else if (name === "style") {
    // The Content-Security-Policy forbids the attribute.
    element.style.cssText = String(value || "");
  } else if (
    value === undefined ||
    value === null ||
    (value === false && !["aria-pressed", "aria-disabled"].includes(name))
  ) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}

/** The words of each control whose last click is still being carried out. @type {WeakMap<EventTarget, string | null>} */
const working = new WeakMap();

/** @param {HTMLElement} element @param {Function} handler */
function redrawing(element, handler) {
  return (/** @type {Event} */ event) => {
    const isClick = event.type === "click";
    // On a slow link, a second click can come long after the first and still before its answer.
    if (isClick && working.get(element) === element.textContent) return;
    const outcome = handler(event);
    // A pointer moves all the time, so its handler says whether anything has changed.
    if (event.type !== "pointermove" || outcome) redraw();
    if (!(outcome instanceof Promise)) return;
    if (isClick) working.set(element, element.textContent);
    outcome.catch(reportError).finally(() => {
      if (isClick) working.delete(element);
      redraw();
    });
  };
}

/** @param {HTMLElement} element @param {Tag} tag */
function update(element, tag) {
  const old = shown.get(element);
  if (old === tag) return;
  shown.set(element, tag);
  for (const name of Object.keys({ ...old?.props, ...tag.props })) {
    if (old?.props[name] !== tag.props[name]) setProp(element, name, tag.props[name]);
  }
  render(element, tag.children);
  tag.props.drawn?.(element);
}

/** @param {Element} parent @param {Tag | string} child */
function create(parent, child) {
  if (typeof child === "string") return new Text();
  return document.createElementNS(child.name === "svg" ? SVG : parent.namespaceURI, child.name);
}

/** Makes `content` the children of `parent`. @param {Element} parent @param {Child} content */
export function render(parent, content) {
  /** @type {Map<string | undefined, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = shown.get(node)?.key;
    if (!spare.get(key)?.push(node)) spare.set(key, [node]);
  }
  const children = flatten(content);
  const nodes = children.map((child) => {
    const key = child instanceof Tag ? child.key : undefined;
    return spare.get(key)?.shift() ?? create(parent, child);
  });
  for (const node of [...spare.values()].flat()) node.remove();

  let next = parent.firstChild;
  children.forEach((child, index) => {
    const node = nodes[index];
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (child instanceof Tag) update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
}

let draw = () => {};
let isDue = false;

/** Draws the page again, once, after the code that is running now. Every handler in a Tag ends with this. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** @param {() => void} drawPage What each `redraw` calls. */
export function startDrawing(drawPage) {
  draw = drawPage;
  redraw();
}
