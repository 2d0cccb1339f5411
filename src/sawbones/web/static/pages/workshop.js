// The workshop: a table as text, with its odds and its faults beside it.

import { textOf } from "../components/files.js";
import { page } from "../components/frame.js";
import { address, api } from "../shared/api.js";
import { button, empty, h, problemLine, show, trying } from "../shared/dom.js";
import { label } from "../shared/words.js";
import { isGameFile, replace } from "./editor/manuscript.js";
import { keepDesign, link } from "./lab/address.js";
import { BENCHES, heading } from "./workshop/heading.js";
import { convert, playWith, start, tune } from "./workshop/jobs.js";
import { post } from "./workshop/requests.js";
import { tables } from "./workshop/tables.js";
import * as versions from "./workshop/versions.js";

const EXAMPLE = `| Severity | Recover | Continue | Aggravate |
|----------|---------|----------|-----------|
| Well     | 0%      | 100%     | 0%        |
| Grazed   | 70%     | 25%      | 5%        |
| Hurt     | 50%     | 30%      | 25%       |
| Dying    | 15%     | 35%      | 50%       |
| Dead     | 0%      | 100%     | 0%        |
`;

/** The rest are folded, so that the tables stay in reach. */
const FIRST_FINDINGS = 4;
const MOST_FINDINGS = 500;

const source = h("textarea", { class: "source", spellcheck: "false", wrap: "off", id: "source" });
const opened = h("p", { class: "opened" });
const results = h("div", { class: "stack" });
const problem = problemLine();
/** @type {import("./workshop/jobs.js").Forms} */
let forms;
let asking = new AbortController();
let timer = 0;

export async function open() {
  if (address.has("game")) return (await import("./editor.js")).open();
  forms = await api("GET", "/api/workshop");
  const file = h("input", {
    type: "file",
    async onchange() {
      const chosen = file.files?.[0];
      if (chosen) await trying(() => upload(chosen), problem);
      file.value = ""; // Or choosing the same file again would not count as a change.
    },
  });
  source.addEventListener("input", () => {
    versions.type(source.value);
    describe();
    clearTimeout(timer);
    timer = setTimeout(check, 250);
  });
  page(
    "Workshop",
    h(
      "main",
      { class: "bench workshop" },
      heading("table", "Bring a table, check it, roll on it, tune it and play it."),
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
        opened,
        h("label", { class: "field" }, "Or open a file, including xlsx and ods", file),
      ),
      h("section", { class: "panel stack", "aria-label": "Odds and findings" }, problem, results),
    ),
  );
  await refresh();
}

/** @param {string} text */
function edit(text) {
  versions.replace({ text });
  return refresh();
}

function refresh() {
  source.value = versions.current().text;
  describe();
  return check();
}

/** Say which file is open, and offer the way back. */
function describe() {
  const [{ name }, previous] = [versions.current(), versions.previous()];
  function back() {
    versions.takeBack();
    return refresh();
  }
  show(
    opened,
    name && h("small", `This is ${name}, as it was saved. If you edit it, the text is used. `),
    previous && button(`Back to ${previous.name ?? "the earlier text"}`, back, { class: "link" }),
  );
}

/** @param {File} file */
async function upload(file) {
  if (file.name.endsWith(".toml") && isGameFile(await textOf(file)))
    return toTheEditor(await textOf(file));
  const { cells } = await post("check", { file }); // It refuses what cannot be read.
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = cells ?? new TextDecoder().decode(bytes);
  versions.replace({ text, name: file.name, bytes: versions.packed(bytes) });
  await refresh();
}

/** @param {string} text */
function toTheEditor(text) {
  replace(text);
  location.assign(BENCHES.game);
}

function askInTheLab() {
  const { name = "Your table", text } = versions.current();
  location.assign(link({ about: keepDesign(name, { text }) }));
}

async function check() {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  if (!source.value.trim()) {
    problem.textContent = "";
    const example = button("Try an example", () => edit(EXAMPLE), { class: "link" });
    results.classList.remove("stale");
    const advice = "Its true chances and its faults appear here as you type. ";
    return show(results, empty("h2", "Paste a table", advice, example));
  }
  if (isGameFile(source.value)) {
    problem.textContent = "";
    const go = button("Open it in the editor", () => toTheEditor(source.value), { class: "link" });
    results.classList.remove("stale");
    const advice = "The editor marks its faults, and has a card to play on. ";
    return show(results, empty("h2", "This is a whole game", advice, go));
  }
  results.classList.add("stale");
  await trying(async () => draw(await post("check", { signal })), problem);
}

/** @param {Api.Schemas["CheckReport"]} report */
function draw(report) {
  const { findings, target, playable } = report;
  /** @param {Api.Schemas["Finding"]} finding */
  const finding = ({ kind, table, place, message, repair }) =>
    h(
      "li",
      { class: "remark" },
      h("b", [label(kind), table, place].filter(Boolean).join(" · ")),
      h("p", message),
      h("small", repair),
    );
  const rest = findings.slice(FIRST_FINDINGS, MOST_FINDINGS);
  results.classList.remove("stale");
  show(
    results,
    h(
      "div",
      { class: "row" },
      button("Convert", () => convert(forms, edit)),
      target && button("Tune", () => tune(forms, target, edit)),
      playable && button("Ask in the Lab", askInTheLab),
      playable && button("Start a campaign", () => start(versions.body())),
      !playable &&
        report.tables.length > 0 &&
        button("Start a campaign", () => trying(() => playWith(versions.body()), problem)),
    ),
    h(
      "h2",
      { role: "status" },
      findings.length
        ? `${findings.length} finding${findings.length > 1 ? "s" : ""}`
        : "No findings",
    ),
    h("ul", { class: "stack" }, findings.slice(0, FIRST_FINDINGS).map(finding)),
    rest.length > 0 &&
      h(
        "details",
        h("summary", `${rest.length} more`),
        h("ul", { class: "stack" }, rest.map(finding)),
      ),
    tables(report),
  );
}
