// Small parts that many screens use.

import { h } from "../dom.js";
import { toast } from "./toast.js";

/** @import { Child, Children, Props } from "../dom.js" */

/** A drawing from art.svg, as large as the text around it. @param {string} name */
export const art = (name) => h("svg.art", { "aria-hidden": true }, h("use", { href: `#${name}` }));

/** A game's picture, cropped to fill its box. @param {string} game */
export function cover(game) {
  const frame = { viewBox: "0 0 400 200", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true };
  return h("svg.cover", frame, h("use", { href: `#cover-${game}` }));
}

export const brand = () =>
  h("a.brand", { href: "/" }, h("img", { src: new URL("../../icon.svg", import.meta.url).href, alt: "" }), "Parlor");

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("use", { href: `#i-${name}` }));

/** @param {Child} label @param {() => unknown} onclick @param {Props} [props] */
export const button = (label, onclick, props) => h("button.button", { type: "button", onclick, ...props }, label);

/** @param {Child} label @param {() => unknown} onclick */
export const primary = (label, onclick) => button(label, onclick, { class: "primary" });

/** @param {string} name @param {string} label @param {() => unknown} onclick @param {Props} [props] */
export const iconButton = (name, label, onclick, props) =>
  button(icon(name), onclick, { class: "quiet", "aria-label": label, title: label, ...props });

/** A message over the header, which stays. @param {string} key @param {Child} title @param {Child} detail @param {Children} actions */
export const banner = (key, title, detail, ...actions) =>
  h("div.toast.banner", { key }, h("p", h("strong", title), detail && h("small", detail)), actions);

/** Text for screen readers alone. @param {Child} text */
export const spoken = (text) => h("span.spoken", text);

/** @param {string} name */
export const profilePath = (name) => `/u/${encodeURIComponent(name)}`;

/**
 * A name, which links to its profile. `bdi` keeps a right-to-left name from reordering its line.
 * @param {import("../model/catalog.js").Catalog} catalog @param {string} name
 */
export function person(catalog, name) {
  if (catalog.isComputer(name)) return h("span.name", icon("computer"), spoken("computer "), name);
  return h("a.name", { href: profilePath(name) }, h("bdi", name));
}

/** @param {string} title @param {Children} content */
export const section = (title, ...content) => h("section.panel", { key: title }, h("h2", title), content);

/** @param {Child} text */
export const empty = (text) => h("p.empty", text);

/** One line of a list. @param {string} picture @param {Child} title @param {Child} detail @param {Children} actions */
export const row = (picture, title, detail, ...actions) =>
  h("li.row", art(picture), h("div", h("strong", title), h("small", detail)), actions);

/** @param {string} label @param {string[]} heads @param {Child[][]} rows */
export function table(label, heads, rows) {
  const line = (/** @type {string} */ cell, /** @type {Child[]} */ cells) =>
    h(
      "tr",
      cells.map((content) => h(cell, content)),
    );
  const body = rows.map((cells) => line("td", cells));
  return h("table", { "aria-label": label }, h("thead", line("th", heads)), h("tbody", body));
}

/** The tabs that have been brought into view. @type {WeakSet<Element>} */
const centred = new WeakSet();

/** Scrolls a row of tabs to the current one, once, so that the visitor can scroll on. @param {HTMLElement} row */
function centreCurrent(row) {
  const tab = row.querySelector("[aria-current]");
  if (!tab || centred.has(tab)) return;
  for (const other of row.children) centred.delete(other);
  centred.add(tab);
  const [inner, outer] = [tab.getBoundingClientRect(), row.getBoundingClientRect()];
  row.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
}

/** @param {string} label @param {{ href: string, text: string }[]} links @param {string} current */
export function tabs(label, links, current) {
  const items = links.map(({ href, text }) => h("a", { href, "aria-current": href === current && "page" }, text));
  return h("nav.tabs", { "aria-label": label, drawn: centreCurrent }, items);
}

/** A screen with nothing to show but why. @param {string} title @param {Children} content */
export const notice = (title, ...content) => h("div.notice", art("cave"), h("h1", title), content);

/** @param {string} title */
export const missing = (title) => notice(title, h("a.button", { href: "/" }, "To the lobby"));

/** @param {string} label @param {Props} props */
export const field = (label, props) => h("label.field", h("span", label), h("input", props));

/**
 * A row of radio buttons.
 * @template {string} T
 * @param {string} legend @param {Partial<Record<T, import("../dom.js").Child>>} labels @param {T} chosen @param {(value: T) => unknown} choose
 */
export function choices(legend, labels, chosen, choose) {
  const options = /** @type {T[]} */ (Object.keys(labels)).map((value) => {
    const input = h("input", { type: "radio", name: legend, checked: value === chosen, onchange: () => choose(value) });
    return h("label", { key: value }, input, h("span", labels[value]));
  });
  return h("fieldset.choices", { key: legend }, h("legend", legend), h("div", options));
}

/** @param {string} label @param {Record<string, string>} labels @param {string} chosen @param {(value: string) => unknown} choose */
export function select(label, labels, chosen, choose) {
  const options = Object.entries(labels).map(([value, text]) => h("option", { value }, text));
  const drawn = (/** @type {HTMLElement} */ element) => Reflect.set(element, "value", chosen);
  return h(
    "label.field",
    h("span", label),
    h("select", { drawn, oninput: ({ target }) => choose(target.value) }, options),
  );
}

/** @param {number | null | undefined} change */
export const ratingChange = (change) =>
  typeof change === "number" &&
  h("span.rating", { class: change < 0 ? "bad" : "good" }, change < 0 ? `−${-change}` : `+${change}`);

/** Resolves with whether it was copied. @param {string} text */
async function copySelected(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no navigator.clipboard.
    return document.execCommand("copy");
  }
}

/** A text to pass on, with a button that copies it. @param {string} label @param {string} text @param {Child} [more] */
export function copyable(label, text, more) {
  const onclick = async (/** @type {MouseEvent} */ event) => {
    const field = /** @type {Element} */ (event.currentTarget).previousElementSibling;
    /** @type {HTMLInputElement} */ (field).select();
    toast((await copySelected(text)) ? "Copied." : "The browser would not copy it. It is selected, to copy by hand.");
  };
  const rows = text.split("\n").length;
  const props = { readonly: true, "aria-label": label };
  const input = rows > 1 ? h("textarea", { ...props, rows: rows + 1 }, text) : h("input", { ...props, value: text });
  return h("div.copyable", input, h("button.button.primary", { type: "button", onclick }, "Copy"), more);
}
