// The Lab's form: a question, which is the game's own or is played, its house rules and a sweep.

import { control, entry, fieldset } from "../../components/fields.js";
import { houseRules } from "../../components/rules.js";
import { address } from "../../shared/api.js";
import { h, show } from "../../shared/dom.js";
import { under } from "../../shared/records.js";
import { label } from "../../shared/words.js";
import { saved } from "./address.js";
import { playedForm } from "./played.js";
import { optionGroup, sweeper } from "./sweep.js";

/** @import { Values } from "../../components/fields.js" */
/** @import { Settings } from "./pins.js" */
/** @import { Subject } from "./subject.js" */

const [OWN, WRITTEN] = ["own", "written"];

/**
 * @param {Subject} subject
 * @param {HTMLElement} chooser For asking about other rules.
 * @param {() => void} onchange
 */
export function questionForm({ game, forms, rules: standard }, chooser, onchange) {
  const [asking, sweeping] = [h("div"), h("details")];
  const kind = questionPicker(forms.ready, Boolean(game.question));
  const rules = houseRules(game, { ...standard, ...saved("rules", {}) });
  const fractions = control(
    { name: "fractions", kind: "flag", default: false, help: "Show exact fractions." },
    {},
    { fractions: address.get("fractions") },
  );
  /** @type {ReturnType<typeof playedForm | typeof ownForm>} */
  let question;
  /** @type {ReturnType<typeof sweeper>} */
  let sweep;
  /** @type {[Settings, Settings] | undefined} Commands of one's own outlast a look at another question. */
  let draft;

  /** @type {(given: Settings, swept: Settings) => void} */
  function start(given, swept) {
    question =
      game.question && !("play" in given)
        ? ownForm(game.question, given)
        : playedForm(forms, { play: [], ...given });
    sweep = sweeper(swept);
    sweeping.open = Object.keys(swept).length > 0;
    show(asking, question.element);
    show(sweeping, h("summary", "Sweep"), sweep.element);
  }
  /** @param {string[]} names */
  const labelled = (names) =>
    Object.fromEntries(names.map((name) => [name, under(game.labels, name) ?? label(name)]));
  function refresh() {
    sweep.offer({
      "The question": labelled(question.inputs()),
      "House rules": labelled(game.switches.map(({ name }) => name)),
      "Cells of the table": Object.fromEntries(forms.cells.map((name) => [name, name])),
    });
    question.refresh(Object.keys(sweep.read()));
    const given = question.read();
    const ready = forms.ready.findIndex(({ play }) => `${play}` === `${given.play}`);
    kind.input.value = "play" in given ? (ready < 0 ? WRITTEN : `${ready}`) : OWN;
    if (kind.read() === WRITTEN) draft = [given, sweep.read()];
  }
  kind.input.addEventListener("input", () => {
    const [chosen, now] = [kind.read(), question.read()];
    const ready = forms.ready[Number(chosen)];
    if (ready) start(asked(ready), ready.sweep);
    else if (chosen === OWN && game.question) start(game.question.sample, {});
    else if (draft) start(...draft);
    else start({ ...sheetOf(now, forms.sheet), play: [] }, {});
  });
  const first = game.question || address.has("question") ? null : forms.ready[0];
  const usual = first ? asked(first) : (game.question?.sample ?? {});
  start(saved("question", usual), saved("sweep", first?.sweep ?? {}));
  refresh();

  function oninput() {
    refresh();
    onchange();
  }
  /** @param {Event} event */
  const onsubmit = (event) => event.preventDefault();
  return {
    element: h(
      "form",
      { class: "panel stack", "aria-label": "Question", oninput, onsubmit },
      kind.element,
      asking,
      chooser,
      game.switches.length > 0 &&
        h("details", { open: address.has("rules") }, h("summary", "House rules"), rules.element),
      sweeping,
      fractions.element,
    ),
    read: () => ({
      question: question.read(),
      rules: Object.fromEntries(
        Object.entries(rules.read()).filter(([name, value]) => value !== standard[name]),
      ),
      sweep: sweep.read(),
    }),
    fractions: () => Boolean(fractions.read()),
    /** @param {Api.Schemas["Proof"]} proof */
    proofread: (proof) => question.proofread(proof),
  };
}

/**
 * @param {Api.Schemas["ReadyQuestion"]} ready
 * @returns {Settings}
 */
const asked = ({ play, measure, given }) => ({ play, measure, ...given });

/**
 * @param {Api.Schemas["ReadyQuestion"][]} ready
 * @param {boolean} hasOwn
 */
function questionPicker(ready, hasOwn) {
  const picker = entry({ name: "ask", kind: "choice", required: true }, {});
  const titles = Object.fromEntries(ready.map(({ title }, i) => [i, title]));
  show(
    picker.input,
    hasOwn && h("option", { value: OWN }, "The game's own question"),
    optionGroup("By playing it", { ...titles, [WRITTEN]: "Commands of your own" }),
  );
  return picker;
}

/**
 * @param {Settings} question
 * @param {Api.Field[]} sheet
 */
const sheetOf = (question, sheet) =>
  Object.fromEntries(
    Object.entries(question).filter(([key]) => sheet.some(({ name }) => name === key)),
  );

/**
 * The form that the game declares for its own question.
 * @param {Api.Schemas["QuestionForm"]} question
 * @param {Settings} given
 */
function ownForm({ help, offers, unused, fields: declared }, given) {
  const fields = declared.map((field) => ({
    ...field,
    fields: field.fields?.filter(({ name }) => !unused.includes(name)),
  }));
  const { element, read } = fieldset(fields, offers, /** @type {Values} */ (given));
  return {
    element: h("div", { class: "stack" }, h("p", help), element),
    read: () => flat(read()),
    inputs: () => fields.flatMap((field) => field.fields ?? [field]).map(({ name }) => name),
    refresh() {},
    proofread() {},
  };
}

/**
 * A sheet's keys stand beside the question's own, so that a pin can differ in one of them.
 * @param {Settings} question
 * @returns {Settings}
 */
const flat = ({ sheet, ...rest }) => Object.assign(rest, sheet);
