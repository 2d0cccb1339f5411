// The Workshop's heading, which leads to each of its two benches.

import { h } from "../../shared/dom.js";

export const BENCHES = { table: "/workshop", game: "/workshop?game" };

/**
 * @param {keyof typeof BENCHES} here
 * @param {string} purpose
 */
export function heading(here, purpose) {
  /** @type {(bench: keyof typeof BENCHES, name: string) => HTMLElement} */
  const link = (bench, name) =>
    h("a", { href: BENCHES[bench], "aria-current": bench === here && "page" }, name);
  return h(
    "div",
    { class: "heading" },
    h("h1", "Workshop", h("small", purpose)),
    h("nav", { "aria-label": "Benches" }, link("table", "A table"), link("game", "A whole game")),
  );
}
