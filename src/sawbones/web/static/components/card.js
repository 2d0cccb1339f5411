// A character, drawn from the widgets that its game supplies.

import { h } from "../shared/dom.js";
import { sentence } from "../shared/words.js";
import { forecast } from "./forecast.js";
import { pips } from "./pips.js";

/** @import { Child } from "../shared/dom.js" */

const MOST_PIPS = 24;

/**
 * @param {string} label
 * @param {number} value
 * @param {Child[]} rest
 */
const reading = (label, value, ...rest) =>
  h("p", { class: "reading" }, h("span", label), h("b", value), rest);

/** @type {{ [W in Api.Widget as W["type"]]: (widget: W) => HTMLElement }} */
const WIDGETS = {
  bar: ({ label, value, full, marks }) =>
    h(
      "div",
      { class: "widget" },
      reading(
        label,
        value,
        h("span", `of ${full}`),
        marks.map(([, text]) => h("small", text)),
      ),
      h(
        "div",
        { class: `bar ${marks.some(([at]) => value <= +at) ? "low" : ""}`, "aria-hidden": "true" },
        h("i", { "--at": value / (full || 1) }),
        marks.map(([at]) => h("u", { "--at": +at / (full || 1) })),
      ),
    ),
  pips(widget) {
    const { label, value, slots, note } = widget;
    return h(
      "div",
      { class: "widget" },
      reading(
        label,
        value,
        slots > 0 && h("span", `of ${slots}`),
        pips(widget, MOST_PIPS),
        note && h("small", note),
      ),
    );
  },
  track({ label, steps, at, note }) {
    const first = Math.max(0, Math.min(at - 2, steps.length - 5));
    /**
     * @param {string} name
     * @param {number} i
     */
    const step = (name, i) => h("li", { "aria-current": first + i === at && "step" }, name);
    return h(
      "div",
      { class: "widget" },
      h("p", h("b", label)),
      h("ol", { class: "track" }, steps.slice(first, first + 5).map(step)),
      h(
        "small",
        { class: "ranges" },
        note.split(/(?<=,) /).map((part) => [h("span", part), " "]),
      ),
    );
  },
  fact: ({ label, text, tone }) => h("p", { class: `fact ${tone}` }, h("b", label), " ", text),
};

/** @param {Api.Widget} widget */
const draw = (widget) =>
  /** @type {(widget: Api.Widget) => HTMLElement} */ (WIDGETS[widget.type])(widget);

/**
 * The first bar is the one to watch. Two or more plain ones straight after it share a row.
 * @param {Api.Widget[]} widgets
 */
function laidOut([first, ...rest]) {
  const end = rest.findIndex((each) => each.type !== "bar" || each.marks.length > 0);
  const lesser = first.type === "bar" ? rest.slice(0, end < 0 ? rest.length : end) : [];
  if (lesser.length < 2) return [first, ...rest].map(draw);
  const row = h("div", { class: "abreast" }, lesser.map(draw));
  return [draw(first), row, rest.slice(lesser.length).map(draw)];
}

/** @param {Api.Widget} widget */
const isDetail = (widget) => widget.type === "fact" && widget.tone === "detail";

/** @param {Api.Status} status */
export const dangerOf = (status) =>
  ["death", "faint", "may-die"].find((danger) =>
    status.coming.some((each) => each.danger === danger),
  );

/** @param {Api.Status} status */
export const notesOf = ({ notes, notes_left: left }) =>
  notes.map((text, i) => (left[i] ? `${text} (${left[i].text})` : text));

/**
 * @param {Api.Shown} character
 * @param {{ heading?: Child, controls: Child, open?: boolean }} parts
 */
export function card({ name, out, badge, status, card }, { heading, controls, open = false }) {
  const details = card.widgets.filter(isDetail);
  const allNotes = notesOf(status).map((text, i) =>
    WIDGETS.fact({ type: "fact", label: `Note ${i + 1}`, text, tone: "detail" }),
  );
  // One that is running out is wanted now, and not only when the sheet is opened.
  const running = allNotes.filter((_, i) => status.notes_left[i]);
  const notes = allNotes.filter((each) => !running.includes(each));
  const shown = card.widgets.filter((widget) => !isDetail(widget));
  /** @param {Api.Countdown} each */
  const coming = (each) => h("li", { class: each.danger }, sentence(each.text));
  return h(
    "article",
    { class: `card ${dangerOf(status) ?? ""} ${out ? "out" : ""}`, "aria-label": name },
    h(
      "header",
      heading ?? h("h1", name),
      badge && h("span", { class: "badge alarm" }, badge),
      status.hidden && h("span", { class: "badge" }, "Hidden"),
    ),
    shown.length ? laidOut(shown) : h("p", { class: "muted" }, sentence(status.summary)),
    running,
    status.coming.length > 0 && h("ul", { class: "coming" }, status.coming.map(coming)),
    status.forecast && forecast(status, name),
    details.length + notes.length > 0 &&
      h(
        "details",
        { class: "sheet", open },
        h("summary", { "data-place": "sheet" }, notes.length ? "Sheet and notes" : "Sheet"),
        details.map(draw),
        notes,
      ),
    controls,
  );
}
