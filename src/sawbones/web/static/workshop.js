// The workshop: a table as text, with its odds and its faults beside it.

import { api } from "./api.js";
import { button, dialog, download, empty, h, problemLine, show, table, trying } from "./dom.js";
import { control, fieldset } from "./fields.js";
import { form, formDialog } from "./forms.js";
import { page } from "./frame.js";
import { campaignAt, NAME, tableOf } from "./home.js";
import { label } from "./words.js";

const EXAMPLE = `| Severity | Recover | Continue | Aggravate |
|----------|---------|----------|-----------|
| Well     | 0%      | 100%     | 0%        |
| Grazed   | 70%     | 25%      | 5%        |
| Hurt     | 50%     | 30%      | 25%       |
| Dying    | 15%     | 35%      | 50%       |
| Dead     | 0%      | 100%     | 0%        |
`;
const ENDINGS = {
  markdown: "md",
  dokuwiki: "txt",
  csv: "csv",
  foundry: "json",
  roll20: "txt",
  obsidian: "md",
  game: "toml",
};
const CONVERTING = [
  {
    name: "to",
    kind: "choice",
    choices: Object.keys(ENDINGS),
    default: "markdown",
    help: "The format to write.",
  },
  { name: "die", kind: "text", help: "percent, dc, or dice such as d20. Blank keeps the numbers." },
  { name: "table", kind: "text", help: "One table, by number or title. Blank for all." },
];
const CONSTRAINTS = [
  {
    name: "constant-continue",
    kind: "flag",
    default: false,
    help: "One Continue value in every row.",
  },
  {
    name: "mirror",
    kind: "flag",
    default: false,
    help: "Untreated, the worst row is the mildest reversed.",
  },
  {
    name: "shift",
    kind: "flag",
    default: false,
    help: "Care moves one share from Aggravate to Recover.",
  },
  {
    name: "step",
    kind: "choice",
    choices: ["10", "5"],
    default: "10",
    help: "The grid, in percent.",
  },
  { name: "within", kind: "text", help: "Count every table this close as tied, such as 2%." },
];

const source = h("textarea", { class: "source", spellcheck: "false", wrap: "off", id: "source" });
const results = h("div", { class: "stack" });
const problem = problemLine();
let asking, timer;

const post = (route, query = {}, body = new Blob([source.value]), how = {}) =>
  api("POST", `/api/workshop/${route}?${new URLSearchParams(query)}`, body, how);

export async function open() {
  const file = h("input", {
    type: "file",
    onchange: () => file.files[0] && trying(() => upload(file.files[0]), problem),
  });
  source.addEventListener("input", () => (clearTimeout(timer), (timer = setTimeout(check, 250))));
  page(
    "Workshop",
    h(
      "main",
      { class: "bench workshop" },
      h(
        "div",
        { class: "heading" },
        h("h1", "Workshop", h("small", "Bring a table, check it, tune it and play it.")),
      ),
      h(
        "section",
        { class: "panel stack" },
        h(
          "div",
          { class: "field" },
          h("label", { for: "source" }, "Your table"),
          source,
          h(
            "small",
            "Markdown, DokuWiki, HTML, CSV, cells from a spreadsheet, a numbered list, Foundry JSON or a game file.",
          ),
        ),
        h("label", { class: "field" }, "Or open a file, including xlsx and ods", file),
      ),
      h("section", { class: "panel stack", "aria-label": "Odds and findings" }, problem, results),
    ),
  );
  await edit(sessionStorage.getItem("workshop") ?? "");
}

function edit(text) {
  source.value = text;
  return check();
}

async function upload(file) {
  await post("check", {}, file); // It says what is wrong with a file that cannot be read.
  const workbook = /\.(xlsx|ods)$/i.test(file.name);
  await edit(workbook ? (await post("convert", {}, file)).text : await file.text());
}

async function check() {
  sessionStorage.setItem("workshop", source.value.slice(0, 1e6));
  asking?.abort();
  asking = new AbortController();
  if (!source.value.trim()) {
    problem.textContent = "";
    const example = button("Try an example", () => edit(EXAMPLE), { class: "link" });
    results.classList.remove("stale");
    const advice = "Its true chances and its faults appear here as you type. ";
    return show(results, empty("h2", "Paste a table", advice, example));
  }
  results.classList.add("stale");
  await trying(async () => draw(await post("check", {}, undefined, asking)), problem);
}

function draw({ findings, grids, ladders, playable }) {
  const finding = ({ kind, table, place, message, repair }) =>
    h(
      "li",
      { class: "remark" },
      h("b", [label(kind), table, place].filter(Boolean).join(" · ")),
      h("p", message),
      h("small", repair),
    );
  results.classList.remove("stale");
  show(
    results,
    h(
      "div",
      { class: "row" },
      button("Convert", convert),
      ladders.length > 0 && button("Tune", () => tune(ladders[0])),
      playable && button("Start a campaign", start),
    ),
    h(
      "h2",
      { role: "status" },
      findings.length
        ? `${findings.length} finding${findings.length > 1 ? "s" : ""}`
        : "No findings",
    ),
    findings.length > 0 && h("ul", { class: "stack" }, findings.slice(0, 100).map(finding)),
    grids.map((grid) => [h("h3", grid.title), table(grid, 2)]),
  );
}

/** A dialog whose form stays open, with its results below. */
function bench(title, fields, work) {
  const output = h("div", { class: "stack" });
  async function submit() {
    show(output, await work(fields.read(), box));
    output.firstChild.scrollIntoView({ block: "nearest" });
  }
  const box = dialog(
    title,
    form(
      { class: "stack" },
      submit,
      fields.element,
      h("div", h("button", { class: "primary" }, title)),
    ),
    output,
  );
  box.classList.add("split");
}

function convert() {
  bench("Convert", fieldset(CONVERTING), async (query, box) => {
    const { text, remarks } = await post("convert", query);
    const marked = query.to === "csv" ? `\ufeff${text}` : text; // Excel needs the mark to read UTF-8.
    return [
      h(
        "textarea",
        { class: "source", readonly: true, wrap: "off", "aria-label": "Converted table" },
        text,
      ),
      h(
        "div",
        { class: "row" },
        button("Download", () => download(`table.${ENDINGS[query.to]}`, new Blob([marked]))),
        query.to !== "roll20" && button("Edit this", () => (box.close(), edit(text))),
      ),
      h(
        "ul",
        { class: "muted" },
        (remarks.length || !query.die ? remarks : ["No chance was rounded."]).map((remark) =>
          h("li", remark),
        ),
      ),
    ];
  });
}

function tune({ steps }) {
  const example = `${steps.at(-1).name}.treated.death=50%`;
  const help = "SEVERITY.treated.death=50%, with untreated or days in their place as you need.";
  const fields = fieldset(
    [{ name: "targets", kind: "list", help }, ...CONSTRAINTS],
    {},
    { targets: [example] },
  );
  bench("Tune", fields, async ({ targets = [], ...rest }, box) => {
    const { verdict, candidates, grids } = await post("tune", {
      targets: targets.join(";"),
      ...rest,
    });
    const candidate = ({ remember, changes, game_file }, i) =>
      h(
        "section",
        { class: "stack", "aria-label": grids[i].title },
        h("h3", grids[i].title),
        h("p", remember),
        table(grids[i], 2),
        h(
          "ul",
          { class: "muted" },
          changes.map((change) => h("li", change)),
        ),
        h(
          "div",
          button("Use this table", () => (box.close(), edit(game_file))),
        ),
      );
    return [h("p", { class: "remark", role: "status" }, verdict), candidates.map(candidate)];
  });
}

function start() {
  const help = "The campaign keeps its own copy, so later edits here change nothing in it.";
  formDialog("Start a campaign", help, control(NAME), "Start", async (name) => {
    await api("POST", `${campaignAt(name)}/design`, new Blob([source.value]));
    location.assign(tableOf(name));
  });
}
