// The Workshop's editor: a game file, with its faults, a card to play on and its odds beside it.

import { textOf } from "../components/files.js";
import { page } from "../components/frame.js";
import { api, pause } from "../shared/api.js";
import { button, dialog, download, h, problemLine, show, trying } from "../shared/dom.js";
import { Refusal } from "../shared/refusal.js";
import { counted } from "../shared/words.js";
import { Code } from "./editor/code.js";
import { Latest } from "./editor/latest.js";
import { manuscript, replace, type } from "./editor/manuscript.js";
import { Odds } from "./editor/odds.js";
import { Sample } from "./editor/sample.js";
import { addGame } from "./home/games.js";
import { heading } from "./workshop/heading.js";
import { start } from "./workshop/jobs.js";

/** @typedef {Api.Schemas["Checked"]} Checked */

const LULL = 300;
const RETRY = 1000;
const MOST_BYTES = 2 ** 21;

const code = new Code(edited);
const sample = new Sample();
const odds = new Odds();
const problem = problemLine();
const verdict = h("b", { role: "status" });
const findings = h("ul", { class: "stack findings", "aria-label": "Findings" });
const examples = h("section", { class: "panel stack", "aria-label": "Examples", hidden: true });
const results = h(
  "div",
  { class: "stack results", hidden: true },
  sample.element,
  odds.element,
  examples,
);
const back = button("Back to the earlier text", () => load(manuscript.replaced), { class: "link" });
/** What can be done only with a text that has no faults. */
const whenSound = [
  button("Start a campaign", () => start(new Blob([code.text])), { class: "primary" }),
  button("Add to your games", () => trying(() => addGame(new Blob([code.text])))),
  button("Check by random play", () => check(true)),
];
const latest = new Latest();

export async function open() {
  const origins = await api("GET", "/api/workshop/game", null, { patient: true });
  const file = h("input", {
    type: "file",
    accept: ".toml",
    hidden: true,
    async onchange() {
      const chosen = file.files?.[0];
      if (chosen) await trying(() => upload(chosen), problem);
      file.value = ""; // Or choosing the same file again would not count as a change.
    },
  });
  page(
    "Workshop",
    h(
      "main",
      { class: "bench editor" },
      heading("game", "Write a game's rules for harm, and play them as you write."),
      h(
        "section",
        { class: "panel manuscript", "aria-label": "Game file" },
        h(
          "div",
          { class: "row" },
          button("Start from…", () => chooseOrigin(origins)),
          button("Open", () => file.click()),
          button("Download", save),
          file,
          back,
        ),
        code.element,
        problem,
        findings,
        h("div", { class: "row" }, verdict, whenSound),
      ),
      results,
    ),
  );
  await load(manuscript.text || origins[0].text);
}

/** @param {File} file */
async function upload(file) {
  if (file.size > MOST_BYTES) throw new Refusal(413, `${file.name} is too big for a game file.`);
  await load(await textOf(file));
}

/** The name comes from the text, so that one with faults can be saved too. */
function save() {
  const id = /^id *= *["']([\w-]+)/m.exec(code.text)?.[1] ?? "game";
  download(`${id}.toml`, new Blob([code.text]));
}

/** @param {Api.Schemas["Origin"][]} origins */
function chooseOrigin(origins) {
  /** @param {Api.Schemas["Origin"]} origin */
  const choice = ({ title, text }) =>
    button(title, () => {
      box.close();
      load(text);
    });
  const box = dialog("Start from", h("div", { class: "stack options" }, origins.map(choice)));
}

/** @param {string} text */
function load(text) {
  if (text !== manuscript.text) {
    sample.forget();
    odds.memory.forget();
  }
  code.text = text;
  replace(code.text);
  back.hidden = !manuscript.replaced;
  return check();
}

/** @param {string} text */
function edited(text) {
  type(text);
  check(false, LULL);
}

/**
 * @param {boolean} [atRandom]
 * @param {number} [delay] In milliseconds. Typing meanwhile starts it again.
 */
async function check(atRandom = false, delay = 0) {
  const [request, { text }] = [latest.next(), code];
  if (atRandom) verdict.textContent = "Playing at random…";
  await pause(delay);
  if (request.overtaken.aborted) return;
  await trying(async () => {
    try {
      await review(text, atRandom, request);
    } catch (error) {
      request.overtaken.throwIfAborted();
      if (error instanceof Refusal && !error.status) check(atRandom, RETRY);
      throw error;
    }
  }, problem);
}

/**
 * @param {string} text
 * @param {boolean} atRandom
 * @param {ReturnType<Latest["next"]>} request
 */
async function review(text, atRandom, { signal, overtaken }) {
  const [body, how] = [
    { text, "random-play": atRandom },
    { signal, patient: true },
  ];
  const { checked, declaration, ready } = await api("POST", "/api/workshop/game/check", body, how);
  overtaken.throwIfAborted();
  drawFindings(checked, atRandom);
  // The last rules that had no faults stay in view, so that the page does not jump about.
  results.classList.toggle("stale", !declaration);
  results.inert = !declaration;
  for (const each of whenSound) each.disabled = !declaration;
  if (!declaration) return;
  drawExamples(checked);
  odds.follow(text, declaration, ready);
  await sample.follow(text, declaration, signal);
  results.hidden = false;
}

/**
 * @param {Checked} checked
 * @param {boolean} atRandom
 */
function drawFindings({ findings: all, remarks }, atRandom) {
  /** @param {Api.Fault} fault */
  const item = (fault) =>
    h(
      "li",
      { class: "remark" },
      button(`Line ${fault.line}`, () => code.jumpTo(fault), { class: "link" }),
      h("p", fault.message, " ", fault.suggestion && h("b", fault.suggestion)),
    );
  code.mark(all);
  const number = all.length ? counted(all.length, "finding") : "No findings";
  verdict.textContent = atRandom && !all.length ? `${number} in random play` : number;
  verdict.className = all.length ? "failed" : "passed";
  show(
    findings,
    all.map(item),
    remarks.map((text) => h("li", { class: "muted" }, text)),
  );
}

/** @param {Checked} checked */
function drawExamples({ examples: all }) {
  /** @param {string} title */
  async function goOnFrom(title) {
    await sample.restart(title);
    sample.element.scrollIntoView({ block: "nearest" });
  }
  /** @param {Api.Schemas["Rehearsed"]} example */
  const item = ({ title, line, faults: [fault] }) =>
    h(
      "li",
      h("b", { class: fault ? "failed" : "passed" }, fault ? "Fails" : "Passes"),
      button(title, () => code.jumpTo(fault ?? { line, column: 1 }), { class: "link" }),
      button("Show", () => goOnFrom(title), {
        class: "small",
        "aria-label": `Show ${title} on the card`,
        "data-place": `show ${title}`,
      }),
    );
  const passed = all.filter(({ faults }) => !faults.length).length;
  const list = h("ul", { class: "rehearsed" }, all.map(item));
  const { open = false } = examples.querySelector("details") ?? {};
  const summary = h("summary", h("h2", "Examples"), ` ${passed} of ${all.length} pass`);
  examples.hidden = !all.length;
  show(examples, h("details", { open: open || passed < all.length }, summary, list));
}
