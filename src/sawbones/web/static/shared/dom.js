// Building pages. Strings become text nodes and never markup, so names and notes stay text.

import { Refusal } from "./refusal.js";

/**
 * @typedef {Node | string | number | false | null | undefined | Children} Child
 * @typedef {readonly Child[]} Children
 * @typedef {string | number | boolean | null | undefined | ((event: never) => unknown)} Attribute
 * @typedef {Record<string, Attribute>} Attributes `on…` is a listener, and `--…` a CSS variable.
 * @typedef {[Attributes, ...Child[]] | Child[]} Content
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Content} rest
 */
export function h(tag, ...rest) {
  return fill(document.createElement(tag), rest);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Content} rest
 */
export function svg(tag, ...rest) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), rest);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Content} rest
 */
function fill(element, rest) {
  const attributes =
    rest[0]?.constructor === Object ? /** @type {Attributes} */ (rest.shift()) : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (typeof value === "function")
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(/** @type {Children} */ (rest)));
  return element;
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function present(child) {
  if (!child && child !== 0) return [];
  if (typeof child !== "object") return [String(child)];
  return child instanceof Node ? [child] : child.flatMap(present);
}

/**
 * The first match that is an HTML element.
 * @param {ParentNode} within
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const find = (within, selector) => within.querySelector(selector);

/**
 * Replace an element's children, keeping the keyboard's place among them.
 * @param {Element} element
 * @param {Child[]} children
 */
export function show(element, ...children) {
  const focused = document.activeElement;
  const within = focused instanceof HTMLElement && element.contains(focused);
  const place = within && focused.getAttribute("data-place");
  element.replaceChildren(...present(children));
  if (within && focused.isConnected) focused.focus({ preventScroll: true });
  else if (place) find(element, `[data-place="${CSS.escape(place)}"]`)?.focus();
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  /** @param {MouseEvent} event */
  const once = (event) => event.detail < 2 && onclick(event); // A double tap counts once.
  return h("button", { type: "button", "data-place": label, onclick: once, ...attributes }, label);
}

/**
 * A button whose every click counts, however fast they come.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export const repeater = (label, onclick, attributes = {}) =>
  button(label, onclick, { ...attributes, onclick });

/**
 * Keep an element's height in a CSS variable, so that others can stay clear of it.
 * @param {HTMLElement} element
 * @param {`--${string}`} variable
 */
export function measured(element, variable) {
  const { style } = document.documentElement;
  new ResizeObserver(() => style.setProperty(variable, `${element.offsetHeight}px`)).observe(
    element,
  );
  return element;
}

let ids = 0;
export const newId = () => `id${++ids}`;

const toasts = h("div", { class: "toasts", role: "status" });

/** What nothing may cover. It moves into the uppermost dialog, since all else is behind that. */
export const onTop = h("div", { class: "on-top" }, toasts);
const raise = () =>
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.documentElement).append(onTop);
raise();

/** Chromium gives a text box its focus back after a dialog, but not always its caret. */
export function restoreCaret() {
  const box = document.activeElement;
  if (!(box instanceof HTMLInputElement || box instanceof HTMLTextAreaElement)) return;
  box.blur();
  box.focus({ preventScroll: true });
}

/**
 * A modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const id = newId();
  function onclose() {
    box.remove();
    raise();
    restoreCaret();
  }
  /** @type {HTMLDialogElement} */
  const box = h(
    "dialog",
    { "aria-labelledby": id, onclose },
    h("h2", { id }, title),
    children,
    button("×", () => box.close(), { class: "close quiet", "aria-label": "Close" }),
  );
  document.body.append(box);
  box.showModal();
  raise();
  return box;
}

/**
 * @param {HTMLDialogElement} box
 * @param {Child[]} title
 */
export const retitle = (box, ...title) =>
  box.querySelector("h2")?.replaceChildren(...present(title));

/**
 * @param {string} text
 * @param {"" | "problem"} [tone]
 */
export function toast(text, tone = "") {
  /** @type {HTMLElement} */
  const note = h("p", { class: `toast ${tone}`, onclick: () => note.remove() }, text);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), Math.max(tone ? 9000 : 5000, text.length * 50));
}

/**
 * Run a request, and show a refusal in `where` or else in a toast. Other errors are bugs.
 * @template T
 * @param {() => T | Promise<T>} work
 * @param {Element} [where]
 */
export async function trying(work, where) {
  if (where) where.textContent = "";
  try {
    return await work();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    if (!(error instanceof Refusal)) throw error;
    if (where?.isConnected) where.textContent = error.message;
    else toast(error.message, "problem");
  }
}

/**
 * What stands where there is nothing to show. `heading` is its tag: h1 if it is the whole page.
 * @param {"h1" | "h2"} heading
 * @param {string} title
 * @param {Child[]} text
 */
export const empty = (heading, title, ...text) =>
  h("div", { class: "empty" }, h(heading, title), h("p", text));

export const problemLine = () => h("p", { class: "problem", role: "alert" });

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {{ rows: readonly (readonly string[])[], title?: string }} grid
 * @param {number} [words] How many columns hold words, before those of figures.
 */
export function table({ rows: [head, ...rows], title }, words = 1) {
  /** @param {number} column */
  const align = (column) => (column < words ? null : "figure");
  return h(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": title || head[0] || "Table" },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          head.map((cell, i) => h("th", { scope: "col", class: align(i) }, cell)),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            row.map((cell, i) => h("td", { class: align(i) }, cell)),
          ),
        ),
      ),
    ),
  );
}
