// A character, drawn from the widgets that its game supplies.

import { api, campaign } from "./api.js";
import { bars, chart } from "./charts.js";
import { button, dialog, h, show, table, trying } from "./dom.js";

const STATES = { shock: "In shock", "deaths-door": "Death's door" };
const MOST_PIPS = 24;

const reading = (label, value, ...rest) =>
  h("p", { class: "reading" }, h("span", label), h("b", value), rest);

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
        { class: `bar ${marks.some(([at]) => value <= at) ? "low" : ""}`, "aria-hidden": "true" },
        h("i", { "--at": value / (full || 1) }),
        marks.map(([at]) => h("u", { "--at": at / (full || 1) })),
      ),
    ),
  pips({ label, value, slots, shape, note }) {
    const count = Math.max(value, slots);
    const pips = Array.from({ length: count > MOST_PIPS ? 0 : count }, (_, i) =>
      h("i", { class: i < value ? "on" : null }),
    );
    return h(
      "div",
      { class: "widget" },
      reading(
        label,
        value,
        slots > 0 && h("span", `of ${slots}`),
        h("span", { class: `pips ${shape}`, "aria-hidden": "true" }, pips),
        note && h("small", note),
      ),
    );
  },
  track({ label, steps, at, note }) {
    const first = Math.max(0, Math.min(at - 2, steps.length - 5));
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

const draw = (widget) => WIDGETS[widget.type](widget);
const sentence = (text) => text[0].toUpperCase() + text.slice(1);

export const isOut = ({ status }) => ["dead", "gone"].includes(status);

export const dangerOf = (status) =>
  ["death", "faint", "may-die"].find((danger) =>
    status.coming.some((each) => each.danger === danger),
  );

export function card({ status, card }, { heading, controls, open = false }) {
  const details = card.widgets.filter((widget) => widget.tone === "detail");
  const notes = status.notes.map((text, i) =>
    WIDGETS.fact({ label: `Note ${i + 1}`, text, tone: "detail" }),
  );
  const shown = card.widgets.filter((widget) => widget.tone !== "detail");
  const coming = (each) => h("li", { class: each.danger }, sentence(each.text));
  return h(
    "article",
    { class: `card ${dangerOf(status) ?? ""} is-${status.status}`, "aria-label": status.name },
    h(
      "header",
      heading ?? h("h1", status.name),
      status.status !== "ok" &&
        h("span", { class: "badge alarm" }, STATES[status.status] ?? sentence(status.status)),
      status.hidden && h("span", { class: "badge" }, "Hidden"),
    ),
    shown.length ? shown.map(draw) : h("p", { class: "muted" }, sentence(status.summary)),
    status.coming.length > 0 && h("ul", { class: "coming" }, status.coming.map(coming)),
    status.forecast && forecast(status),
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

// A forecast is fetched once its card has been in view for a moment, and kept until the card changes.
const forecasts = new Map();
const inView = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) setTimeout(() => target.isConnected && target.load(), 300);
    if (isIntersecting || !target.isConnected) inView.unobserve(target);
  }
});

function forecast(status) {
  const about = `${status.summary} ${status.forecast} ${status.status} ${status.care}`;
  const known = () =>
    forecasts.get(status.id)?.about === about ? forecasts.get(status.id).page : null;
  const fetchPage = () => api("GET", `${campaign}/characters/${status.id}/forecast?format=page`);
  const drawing = h("div", known()?.chart && bars(known().chart));
  const more = button("Compare", () => trying(async () => showForecast(await fetchPage())), {
    class: "link",
  });
  const element = h(
    "div",
    { class: "forecast" },
    h("p", h("b", "Forecast"), " ", sentence(status.forecast), ". ", more),
    drawing,
  );
  element.load = async () => {
    const page = await fetchPage().catch(() => null); // The line above still stands.
    forecasts.set(status.id, { about, page });
    show(drawing, page?.chart && bars(page.chart));
  };
  if (!known()) inView.observe(element);
  return element;
}

function showForecast(page) {
  dialog(
    page.title,
    page.grids.map((grid) => table(grid)),
    page.chart && chart(page.chart),
    footnotes(page),
  ).classList.add("wide");
}

export const footnotes = ({ remarks, rulings }) => [
  remarks.map((text) => h("p", { class: "remark" }, text)),
  rulings.length > 0 &&
    h(
      "details",
      h("summary", "Rulings used"),
      h(
        "ul",
        { class: "rulings" },
        rulings.map((text) => h("li", text)),
      ),
    ),
];
