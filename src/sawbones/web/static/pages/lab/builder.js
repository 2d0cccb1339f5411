// The forms for one line: how often it is played, and each of its commands.

import { entry, fieldset } from "../../components/fields.js";
import { button, h, show } from "../../shared/dom.js";
import { under } from "../../shared/records.js";
import { label } from "../../shared/words.js";

/** @import { Offers } from "../../components/fields.js" */
/** @import { Clauses, CommandForm, Move, Passage } from "./notation.js" */

/** @type {Api.Field} */
const REPEAT = {
  name: "repeat",
  kind: "text",
  placeholder: "1",
  help: "Times, for the whole line.",
};

/** @type {Api.Field[]} */
const CLAUSES = [
  { name: "chance", kind: "text", placeholder: "100%" },
  { name: "condition", kind: "text", label: "Only if", offer: "tests", suggests: true },
  {
    name: "choose",
    kind: "choice",
    label: "Policy",
    choices: ["no", "yes", "2", "3"],
    help: "The answer when the rules offer a choice.",
  },
  { name: "on", kind: "text", label: "Only on", help: "A word in the question that is put." },
];

/**
 * @param {Passage} passage
 * @param {CommandForm[]} forms
 * @param {Pick<Api.Schemas["Proof"], "offers" | "numbers">} known
 * @param {(passage: Passage) => void} onchange
 */
export function builder(passage, forms, { offers, numbers }, onchange) {
  const tests = Object.fromEntries(numbers.map((name) => [`${name} < `, ""]));
  const repeat = entry(REPEAT, undefined, passage.repeat);
  const list = h("div", { class: "stack" });
  /** @returns {Move} */
  const fresh = (form = forms[0], clauses = {}) => ({ form, values: {}, clauses });
  let moves = (passage.moves.length ? passage.moves : [fresh()]).map(moveForm);

  /** @param {Move} move */
  function moveForm({ form, values, clauses }) {
    const names = Object.fromEntries(forms.map(({ command }) => [command, label(command)]));
    const field = { name: "command", required: true, help: form.help };
    const command = entry({ ...field, kind: "choice" }, names, form.command);
    const own = fieldset(form.fields.map(typeable), offered(form, values, offers), values);
    const how = fieldset(CLAUSES, { tests }, clauses);
    /** @param {Move[]} others */
    function replaceWith(...others) {
      moves = moves.flatMap((each) => (each === made ? others.map(moveForm) : each));
      redraw();
    }
    command.input.addEventListener("input", () => {
      const at = moves.indexOf(made);
      const chosen = forms.find((each) => each.command === command.read());
      replaceWith(fresh(chosen, how.read()));
      moves[at].focus();
    });
    const out = button("Take this command out", () => replaceWith(), { class: "link" });
    const more = h(
      "details",
      { open: Object.values(clauses).some(Boolean) },
      h("summary", "Chance, condition and policy"),
      how.element,
    );
    const made = {
      element: h("div", { class: "move stack" }, command.element, own.element, more, out),
      /** @returns {Move} */
      read: () => ({ form, values: own.read(), clauses: /** @type {Clauses} */ (how.read()) }),
      focus: () => command.input.focus(),
    };
    return made;
  }

  const draw = () =>
    show(
      list,
      moves.map((each) => each.element),
    );
  function redraw() {
    draw();
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }
  function add() {
    moves.push(moveForm(fresh()));
    redraw();
    moves.at(-1)?.focus();
  }
  const read = () => ({ repeat: repeat.read(), moves: moves.map((each) => each.read()) });
  draw();
  const more = button("Add a command to this line", add, { class: "small" });
  const oninput = () => onchange(read());
  return { element: h("div", { class: "stack", oninput }, repeat.element, list, more), read };
}

/**
 * A number may be a blank, which a box for numbers would not take.
 * @param {Api.Field} field
 * @returns {Api.Field}
 */
const typeable = (field) => ({
  ...field,
  rollable: true,
  prose: false,
  fields: field.fields?.map(typeable),
});

/**
 * What a new character is offered, and whatever the line has in its place.
 * @param {CommandForm} form
 * @param {Move["values"]} values
 * @param {Offers} offers
 * @returns {Offers}
 */
function offered(form, values, offers) {
  const lists = form.fields.flatMap(({ name, offer = "" }) => {
    const choices = Object.entries(under(offers, offer) ?? {});
    if (!choices.length) return [];
    for (const value of [under(values, name) ?? []].flat().map(String)) {
      const same = choices.find(([key]) => key.toLowerCase() === value.toLowerCase());
      if (same) same[0] = value;
      else choices.push([value, value]);
    }
    return [[offer, Object.fromEntries(choices)]];
  });
  return Object.fromEntries(lists);
}
