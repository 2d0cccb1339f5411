// A character in one line: a gauge, the state in words, and what is coming.

import { h } from "../shared/dom.js";
import { sentence } from "../shared/words.js";
import { notesOf } from "./card.js";
import { pips } from "./pips.js";

const MOST_PIPS = 6;
const SOON = 600; // In seconds. What is harmless and further off is left to the card.

/** @param {Api.Countdown} countdown */
const isSoon = ({ danger, seconds }) => danger === "none" && (seconds ?? 0) <= SOON;

/**
 * How full a widget is and whether that is bad, if it has a scale.
 * @param {Api.Widget} widget
 */
function scale(widget) {
  if (widget.type === "bar") {
    const bad = widget.marks.some(([at]) => widget.value <= +at);
    return { at: widget.value / (widget.full || 1), bad };
  }
  if (widget.type === "pips" && widget.slots)
    return { at: widget.value / widget.slots, bad: widget.shape === "box" };
  if (widget.type === "track") return { at: widget.at / (widget.steps.length - 1 || 1), bad: true };
  return null;
}

/**
 * The first widget that has a scale. Of several tracks, it is the one that has gone furthest.
 * @param {Api.Widget[]} widgets
 */
function gauged(widgets) {
  const first = widgets.find(scale);
  if (first?.type !== "track") return first;
  return widgets.filter((each) => each.type === "track").sort((a, b) => b.at - a.at)[0];
}

/**
 * @param {string} text
 * @param {{label: string}} widget
 */
const mentions = (text, { label }) => text.toLowerCase().includes(label.toLowerCase());

/**
 * There is room for the first, and for one more if that counts against them.
 * @param {Api.Widget[]} widgets
 */
function counters(widgets) {
  const [first, ...rest] = widgets.filter((each) => each.type === "pips");
  return [first, rest.find((each) => each.tone === "penalty")].map((each) => each && counter(each));
}

/** @param {Api.Schemas["Pips"]} widget */
function counter(widget) {
  const drawn = pips(widget, MOST_PIPS);
  return h(
    "span",
    { class: "counter" },
    `${widget.label} `,
    h("span", { class: drawn ? "unseen" : null }, `${widget.value} `),
    drawn,
  );
}

/**
 * What matters most comes first, since a narrow line loses its end.
 * @param {Api.Shown} character
 */
export function glance({ name, badge, out, status, card }) {
  const widget = gauged(card.widgets);
  const gauge = widget && scale(widget);
  const clauses = status.summary.split(", ");
  const label = widget?.type === "track" ? widget.steps[widget.at] : widget?.label;
  const state = clauses.find((each) => label && mentions(each, { label })) ?? clauses[0];
  const more = clauses.toSpliced(clauses.indexOf(state), 1);
  const hindered = card.widgets.some((each) => each.type === "fact" && each.tone === "penalty");
  // However long the name, its number tells it from its fellows.
  const [, stem, number] = name.match(/^(.*?)( \d+)?$/s) ?? [];
  /** @param {Api.Widget} each */
  const unsaid = (each) => each !== widget && !mentions(status.summary, each);
  const dangers = status.coming.filter((each) => each.danger !== "none");
  /**
   * @param {string} kind
   * @param {string} text
   */
  const part = (kind, text) => [h("span", { class: kind }, text), " "];
  const parts = [
    badge && !out && part("badge alarm", badge),
    status.hidden && part("badge", "Hidden"),
    dangers.map(({ danger, text }) => part(`danger ${danger}`, text)),
    more.length > 0 && part(hindered ? "hindered" : "muted", more.join(", ")),
    notesOf(status).map((text, i) => status.notes_left[i] && part("noted", text)),
    status.coming.filter(isSoon).map(({ text }) => part("muted", text)),
  ];
  const rest = h("span", { class: "rest" }, parts);
  rest.title = [...rest.children].map((each) => each.textContent).join(" · ");
  return [
    h("b", { class: "name", title: name }, h("span", stem), number),
    " ",
    h(
      "span",
      { class: `bar ${gauge?.bad ? "low" : ""}` },
      gauge && h("i", { "--at": Math.max(0, Math.min(gauge.at, 1)) }),
    ),
    h("span", { class: "state" }, out && badge ? badge : sentence(state || " ")),
    " ",
    rest,
    !out && counters(card.widgets.filter(unsaid)),
  ];
}
