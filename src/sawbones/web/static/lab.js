// The lab: a game's odds question, answered as it is typed. The address holds the whole question.

import { address, api, send } from "./api.js";
import { footnotes } from "./card.js";
import { chart } from "./charts.js";
import { button, download, h, problemLine, show, table, trying } from "./dom.js";
import { control, fieldset } from "./fields.js";
import { page } from "./frame.js";
import { houseRules } from "./rules.js";
import { label } from "./words.js";

const MOST_PINS = 3;

const results = h("div", { class: "stack" });
const problem = problemLine();
const working = h("span", { class: "muted", role: "status" });
const answers = new Map();
let game, read, pins, asking, timer;

function saved(name, otherwise) {
  try {
    const value = JSON.parse(address.get(name));
    return value?.constructor === otherwise.constructor ? value : otherwise;
  } catch {
    return otherwise;
  }
}

export async function open() {
  const games = await api("GET", "/api/games");
  game = games.find((each) => each.id === (address.get("game") ?? "ladder")) ?? games[0];
  pins = saved("pins", [])
    .filter((pin) => pin?.question && pin.rules)
    .slice(0, MOST_PINS);
  const fields = game.question.fields.map((field) => ({
    ...field,
    fields: field.fields?.filter(
      ({ name }) => !["rolled", "skills", "intellect", "medical"].includes(name),
    ),
  }));
  const question = fieldset(fields, game.question.offers, saved("question", game.question.sample));
  const rules = houseRules(game, saved("rules", {}));
  const sweep = sweeper(fields, saved("sweep", {}));
  const fractions = control(
    { name: "fractions", kind: "flag", default: false, help: "Show exact fractions." },
    {},
    { fractions: address.get("fractions") },
  );
  read = () => ({
    question: flat(question.read()),
    rules: rules.read(true),
    sweep: sweep.read(),
    fractions: !!fractions.read(),
  });
  const soon = () => (clearTimeout(timer), (timer = setTimeout(ask, 200)));
  const tab = (each) =>
    h("a", { href: `/lab?game=${each.id}`, "aria-current": each === game && "page" }, each.title);
  page(
    "Lab",
    h(
      "main",
      { class: "bench" },
      h(
        "div",
        { class: "heading" },
        h("h1", "Lab", h("small", game.question.help)),
        h("nav", { class: "tabs", "aria-label": "Games" }, games.map(tab)),
      ),
      h(
        "form",
        {
          class: "panel stack",
          "aria-label": "Question",
          oninput: soon,
          onsubmit: (event) => event.preventDefault(),
        },
        question.element,
        h("details", { open: address.has("rules") }, h("summary", "House rules"), rules.element),
        h("details", { open: address.has("sweep") }, h("summary", "Sweep"), sweep.element),
        fractions.element,
      ),
      h(
        "section",
        { class: "panel stack", "aria-label": "Answer" },
        h(
          "div",
          { class: "row" },
          button("Pin to compare", pin),
          button("Download CSV", () => save("csv")),
          button("Download SVG", () => save("svg")),
          working,
        ),
        problem,
        results,
      ),
    ),
  );
  matchMedia("(width < 600px)").addEventListener("change", ask); // Charts are drawn to fit.
  await ask();
}

const flat = ({ sheet, ...rest }) => ({ ...rest, ...sheet });

function sweeper(fields, values) {
  const names = [...fields.flatMap((field) => field.fields ?? [field]), ...game.switches].map(
    (field) => field.name,
  );
  const offers = { inputs: Object.fromEntries(names.map((name) => [name, label(name)])) };
  const axes = ["", "second-"].map((which, i) => {
    const [input, range] = Object.entries(values)[i] ?? [];
    const parts = [
      { name: `${which}input`, kind: "text", offer: "inputs" },
      { name: `${which}values`, kind: "text", help: "6..18, or a list: none, facility" },
    ];
    return fieldset(parts, offers, { [parts[0].name]: input, [parts[1].name]: range });
  });
  return {
    element: axes.map((axis) => axis.element),
    read: () =>
      Object.fromEntries(
        axes.map((axis) => Object.values(axis.read())).filter((pair) => pair.length === 2),
      ),
  };
}

async function ask() {
  const { fractions, ...now } = read();
  const parts = Object.entries({ ...now, pins }).filter(
    ([name, value]) => name === "question" || Object.keys(value).length,
  );
  const query = new URLSearchParams([
    ["game", game.id],
    ...parts.map(([name, value]) => [name, JSON.stringify(value)]),
  ]);
  if (fractions) query.set("fractions", true);
  history.replaceState(null, "", `/lab?${query}`);
  asking?.abort();
  const mine = (asking = new AbortController());
  async function answer(body) {
    const key = JSON.stringify([body, fractions]);
    if (!answers.has(key))
      answers.set(
        key,
        await api("POST", `/api/odds/${game.id}?format=page&fractions=${fractions}`, body, mine),
      );
    return answers.get(key);
  }
  working.textContent = "Working…";
  results.classList.add("stale");
  await trying(async () => {
    const found = await answer(now);
    const pinned = Object.keys(found.summary).length ? await Promise.all(pins.map(answer)) : [];
    if (mine === asking) draw(found, pinned, now);
  }, problem);
  if (mine === asking) working.textContent = "";
}

function draw(found, pinned, now) {
  const names = pinned.map((_, i) => `Pin ${i + 1}: ${differences(pins[i], now) || "the same"}`);
  const first = (each) => Object.entries(each.chart.series)[0];
  const extra = pinned.flatMap((each, i) =>
    each.chart.kind === "line"
      ? [[`${first(each)[0]}, pin ${i + 1}`, each.chart.x, first(each)[1]]]
      : [],
  );
  const rows = Object.keys(found.summary).map((name) => [
    name,
    ...[found, ...pinned].map((each) => each.summary[name] ?? ""),
  ]);
  const unpin = (i) =>
    button(`Unpin ${i + 1}`, () => (pins.splice(i, 1), ask()), { class: "link" });
  results.classList.remove("stale");
  show(
    results,
    h("h2", found.title, " ", h("span", { class: "badge" }, found.exact ? "Exact" : "Simulated")),
    chart({ ...found.chart, extra }),
    pinned.length > 0 && [
      table({
        title: "Pinned variants",
        rows: [["Figure", "Now", ...pinned.map((_, i) => `Pin ${i + 1}`)], ...rows],
      }),
      names.map((name, i) => h("p", name, " ", unpin(i))),
    ],
    h(
      "div",
      { class: "grids" },
      found.grids.map((grid) => table(grid, found.words)),
    ),
    footnotes(found),
  );
}

const settings = ({ question, rules }) => ({ ...question, ...rules });

function differences(one, other) {
  const [a, b] = [settings(one), settings(other)];
  const keys = Object.keys({ ...a, ...b }).filter((key) => String(a[key]) !== String(b[key]));
  return keys.map((key) => `${label(key)} ${a[key] ?? "as standard"}`).join(", ");
}

function pin() {
  const { question, rules } = read();
  pins = [...pins, { question, rules }].slice(-MOST_PINS);
  ask();
}

function save(format) {
  const { fractions, ...now } = read();
  const compared = pins.length && !Object.keys(now.sweep).length;
  const body = compared ? { variants: [now, ...pins].map(settings), detail: true } : now;
  const path = `/api/odds/${game.id}?format=${format}&fractions=${fractions}`;
  trying(
    async () =>
      download(`${game.id}-odds.${format}`, await (await send("POST", path, body)).blob()),
    problem,
  );
}
