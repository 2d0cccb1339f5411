// A card's forecast. Its chart is fetched once in view, and kept until the card changes.

import { api, campaign } from "../shared/api.js";
import { button, dialog, h, problemLine, retitle, show, table, trying } from "../shared/dom.js";
import { sentence } from "../shared/words.js";
import { bars, chart } from "./charts.js";

const GLANCE = 300;
/** @type {Map<number, { about: string, page: Api.Page }>} By character. */
const fetched = new Map();
/** @type {WeakMap<Element, () => Promise<void>>} How each forecast fetches its chart. */
const loaders = new WeakMap();
const inView = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const load = loaders.get(target);
    if (isIntersecting && load) setTimeout(() => inTurn(load), GLANCE);
    if (isIntersecting || !target.isConnected) inView.unobserve(target);
  }
});

// A browser has six connections for all its tabs, and actions must find one free. So charts are
// fetched one at a time: across tabs where there are locks, and otherwise in each tab in view.
let queue = Promise.resolve();
/** @param {() => Promise<void>} load */
function inTurn(load) {
  queue = queue.then(async () => await (navigator.locks?.request("forecast", load) ?? load()));
}

/**
 * @param {Api.Status} status
 * @param {import("../shared/api.js").Sending} [options]
 */
const fetchPage = ({ id }, options) =>
  /** @type {Promise<Api.Page>} */ (
    api("GET", `${campaign}/characters/${id}/forecast?format=page`, null, options)
  );

/**
 * The remarks say how far ahead the bars look, and what lies beyond.
 * @param {Api.Page} page
 */
const glance = ({ chart, remarks }) =>
  chart && [bars(chart), remarks.length > 0 && h("small", remarks.join(" "))];

/**
 * @param {Api.Status} status
 * @param {string} name
 */
export function forecast(status, name) {
  const about = JSON.stringify(status);
  const last = fetched.get(status.id);
  const known = last?.about === about ? last.page : null;
  const drawing = h("div", known && glance(known));
  const more = button("Compare", () => compare(status, name), { class: "link" });
  const element = h(
    "div",
    { class: "forecast" },
    h("p", h("b", "Forecast"), " ", sentence(status.forecast), ". ", more),
    drawing,
  );
  loaders.set(element, async () => {
    if (!element.isConnected) return;
    if (document.hidden) return inView.observe(element);
    const page = await fetchPage(status).catch(() => null); // The line above still stands.
    if (page) fetched.set(status.id, { about, page });
    show(drawing, page && glance(page));
  });
  if (!known) inView.observe(element);
  return element;
}

/**
 * The window opens at once, so that it cannot open later over something else.
 * @param {Api.Status} status
 * @param {string} name
 */
export async function compare(status, name) {
  const body = h("div", { class: "stack" }, h("p", { class: "muted" }, "Working it out…"));
  const [problem, asking] = [problemLine(), new AbortController()];
  const box = dialog(`Forecast: ${name}`, body, problem);
  box.classList.add("wide");
  box.addEventListener("close", () => asking.abort());
  const page = await trying(
    () => fetchPage(status, { signal: asking.signal, patient: true }),
    problem,
  );
  if (!page) return show(body);
  retitle(box, page.title);
  show(
    body,
    page.grids.map((grid) => table(grid)),
    page.chart && chart(page.chart),
    footnotes(page),
  );
}

/** @param {Pick<Api.Page, "remarks" | "rulings">} page */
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
