// The odds of the game that is being written: one of its own questions, or one that is typed.

import { entry } from "../../components/fields.js";
import { button, h, problemLine, show, trying } from "../../shared/dom.js";
import { kept } from "../../shared/kept.js";
import { keepDesign, link } from "../lab/address.js";
import { answerView, headlineView, isComparison } from "../lab/answer.js";
import { headlineFirst } from "../lab/requests.js";
import { Latest } from "./latest.js";

/**
 * @import { Kept } from "../../shared/kept.js"
 * @typedef {Api.Schemas["ReadyQuestion"]} Ready
 * @typedef {Record<keyof typeof FIELDS, string>} Typed
 */

const LULL = 400;
const OWN = "Your own";
const FIELDS = {
  play: "As at the table, less the name: 3x hit 1d6; wait 1r",
  sheet: "KEY=VALUE, spaced.",
  measure: "Numbers at the end.",
  sweep: "KEY=1..6, to compare.",
};

/** @param {Record<string, unknown>} values */
const written = (values) =>
  Object.entries(values)
    .map((pair) => pair.join("="))
    .join(" ");

/** @param {string} text A value may hold spaces. */
function pairs(text) {
  const each = text.trim().split(/\s+(?=\S+=)/);
  const split = each.filter(Boolean).map((pair) => pair.split(/=(.*)/));
  return Object.fromEntries(split.map(([key, value = "true"]) => [key, value]));
}

export class Odds {
  /** @type {Kept<{ title: string, typed: Typed }>} */
  memory = kept("sample odds");
  /** @type {{ text: string, game: Api.Declaration, ready: Ready[] } | null} */
  subject = null;
  latest = new Latest();
  timer = 0;
  chart = "";
  picker = entry({ name: "question", kind: "choice", required: true }, {});
  fields = Object.entries(FIELDS).map(([name, help]) => ({
    name,
    ...entry({ name, help, kind: "text", prose: name === "play" }),
  }));
  wording = h(
    "details",
    h("summary", "Change it"),
    h(
      "div",
      { class: "question-fields" },
      this.fields.map(({ element }) => element),
    ),
  );
  /** The outcomes in a line, which stays in sight where the rest is below the fold. */
  gist = h("small", { class: "gist" });
  problem = problemLine();
  answer = h("div", { class: "stack" });
  element = h(
    "section",
    { class: "panel stack", "aria-label": "Odds" },
    h(
      "div",
      { class: "heading" },
      h("h2", "Odds"),
      this.gist,
      button("Ask in the Lab", () => this.toTheLab(), { class: "link" }),
    ),
    this.picker.element,
    this.wording,
    this.problem,
    this.answer,
  );

  constructor() {
    this.picker.input.addEventListener("input", () => this.pick(this.picker.input.value));
    for (const { input } of this.fields)
      input.addEventListener("input", () => {
        this.picker.input.value = OWN;
        this.memory.set({ title: OWN, typed: this.typed() });
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.ask(), LULL);
      });
  }

  /**
   * @param {string} text
   * @param {Api.Declaration} game
   * @param {Ready[]} ready
   */
  follow(text, game, ready) {
    this.subject = { text, game, ready };
    const titles = [...ready.map(({ title }) => title), OWN];
    show(
      this.picker.input,
      titles.map((title) => h("option", { value: title }, title)),
    );
    const { title = "" } = this.memory.get() ?? {};
    return this.pick(titles.includes(title) ? title : titles[0]);
  }

  /** @param {string} title */
  pick(title) {
    const ready = this.subject?.ready.find((each) => each.title === title);
    /** @type {Typed} */
    const typed = ready
      ? {
          play: ready.play.join("\n"),
          sheet: written(ready.given),
          measure: ready.measure.join(" "),
          sweep: written(ready.sweep),
        }
      : (this.memory.get()?.typed ?? this.typed());
    this.memory.set({ title, typed });
    this.picker.input.value = title;
    if (!ready) this.wording.open = true;
    for (const { name, input } of this.fields) input.value = typed[/** @type {"play"} */ (name)];
    return this.ask();
  }

  typed() {
    const each = this.fields.map(({ name, input }) => [name, input.value]);
    return /** @type {Typed} */ (Object.fromEntries(each));
  }

  question() {
    const { play, sheet, measure, sweep } = this.typed();
    const question = {
      ...pairs(sheet),
      play: play.split("\n").filter((line) => line.trim()),
      measure: measure.split(/[\s,]+/).filter(Boolean),
    };
    return { question, sweep: pairs(sweep) };
  }

  async ask() {
    const { signal, overtaken } = this.latest.next();
    const { subject, answer, chart } = this;
    const asked = this.question();
    this.problem.textContent = this.gist.textContent = "";
    if (!subject || !asked.question.play.length) return show(answer);
    const { id, title } = subject.game;
    const body = { ...asked, game: title, games: { [title]: { text: subject.text } } };
    /** @param {import("../../shared/dom.js").Child} view */
    function draw(view) {
      if (overtaken.aborted) return;
      show(answer, view);
      answer.classList.remove("stale");
    }
    /** @param {string} figure */
    const onchart = (figure) => {
      this.chart = figure;
      this.ask();
    };
    answer.classList.add("stale");
    await trying(async () => {
      const [found] = await headlineFirst({ game: id, body, chart }, signal, (first) =>
        draw(headlineView(first)),
      ).finally(() => overtaken.throwIfAborted());
      draw(answerView(found, onchart));
      const outcomes = isComparison(found) ? [] : found.grids[0].rows.slice(1, 5);
      this.gist.textContent = outcomes.map(([name, chance]) => `${name} ${chance}`).join(" · ");
    }, this.problem);
  }

  toTheLab() {
    if (!this.subject) return;
    const { game, text } = this.subject;
    location.assign(link({ about: keepDesign(game.title, { text }), ...this.question() }));
  }
}
