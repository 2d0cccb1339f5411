// Things that are counted out: a row of marks, or a clock of segments.

import { h, svg } from "../shared/dom.js";

const MOST_SEGMENTS = 12;

/**
 * One segment of a clock of radius 1, counted clockwise from the top.
 * @param {number} index
 * @param {number} count
 */
function segment(index, count) {
  /** @param {number} turns */
  const rim = (turns) => `${Math.sin(2 * Math.PI * turns)} ${-Math.cos(2 * Math.PI * turns)}`;
  // Two arcs, since one cannot go the whole way round.
  const [from, half, to] = [0, 0.5, 1].map((part) => rim((index + part) / count));
  return `M0 0L${from}A1 1 0 0 1 ${half}A1 1 0 0 1 ${to}Z`;
}

/**
 * Null if there are none, or more than `most` for a row. The figure beside them says it all.
 * @param {Api.Schemas["Pips"]} pips
 * @param {number} most
 */
export function pips({ value, slots, shape, tone }, most) {
  const count = Math.max(value, slots);
  if (count < 1 || count > (shape === "clock" ? MOST_SEGMENTS : most)) return null;
  const marks = Array.from({ length: count }, (_, i) => ({ class: i < value ? "on" : null }));
  if (shape === "clock") {
    const segments = marks.map((mark, i) => svg("path", { ...mark, d: segment(i, count) }));
    const face = {
      class: `pips dial ${tone}`,
      viewBox: "-1.1 -1.1 2.2 2.2",
      "aria-hidden": "true",
    };
    return svg("svg", face, segments);
  }
  return h(
    "span",
    { class: `pips ${shape} ${tone}`, "aria-hidden": "true" },
    marks.map((mark) => h("i", mark)),
  );
}
