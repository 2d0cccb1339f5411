// Controls built from a game's declared fields. Each is { element, read }.

import { button, h, newId, show } from "../shared/dom.js";
import { under } from "../shared/records.js";
import { labelOf } from "../shared/words.js";

/** @import { Child } from "../shared/dom.js" */

/**
 * @typedef {string | number | boolean | null | undefined | List | Values} Value
 * @typedef {Value[]} List
 * @typedef {{ [name: string]: Value }} Values
 * @typedef {Record<string, string>} Choices The text to show for each value.
 * @typedef {Record<string, Choices>} Offers
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Input
 * @typedef {{ element: HTMLElement, read(): Value, input?: Input }} Control
 */

const MOST_TICKS = 8; // A longer list of choices is folded away.

/**
 * The named parts of a group's value, or a map's. Any other value has none.
 * @param {Value} value
 * @returns {Values}
 */
export const parts = (value) =>
  value && typeof value === "object" && !Array.isArray(value) ? value : {};

/**
 * @param {Api.Field[]} fields
 * @param {Offers} [offers]
 * @param {Values} [values]
 */
export function fieldset(fields, offers = {}, values = {}) {
  const controls = fields.map((field) => ({ field, ...control(field, offers, values) }));
  return {
    element: h(
      "div",
      { class: "fields" },
      controls.map((each) => each.element),
    ),
    /** @returns {Values} */
    read() {
      const given = controls.map(({ field, read }) => [field.name, read()]);
      return Object.fromEntries(given.filter(([, value]) => !isBlank(value)));
    },
  };
}

/** @param {unknown} value */
export const isBlank = (value) =>
  value == null || value === "" || (typeof value === "object" && !Object.keys(value).length);

/**
 * @param {Api.Field} field
 * @param {Offers} [offers]
 * @param {Values} [values]
 * @returns {Control}
 */
export function control(field, offers = {}, values = {}) {
  const value = under(values, field.name);
  const choices = field.choices
    ? Object.fromEntries(field.choices.map((each) => [each, each]))
    : under(offers, field.offer);
  if (field.kind === "group") return group(field, offers, { ...values, ...parts(value) });
  if (field.kind === "map")
    return choices ? perCharacter(field, choices, parts(value)) : pairs(field, parts(value));
  if (field.kind === "list") {
    return field.choices || field.offer === "characters"
      ? ticks(field, choices ?? {}, value)
      : repeated(field, choices, value);
  }
  if (field.kind === "flag" && field.default != null) return tick(field, value);
  return entry(field, field.kind === "flag" ? { true: "yes", false: "no" } : choices, value);
}

/**
 * A control for one value, which reads as text.
 * @param {Api.Field} field
 * @param {Choices} [choices]
 * @param {Value} [value]
 */
export function entry(field, choices, value) {
  const input = single(field, choices, value);
  return { element: labelled(field, input, choices), read: () => input.value.trim(), input };
}

/**
 * @param {Omit<Api.Field, "kind"> & Partial<Api.Field>} field
 * @param {Choices | null | undefined} choices
 * @param {Value} value
 * @returns {Input}
 */
function single(field, choices, value) {
  if (choices && !field.suggests) {
    const options = Object.entries(choices);
    const optional = !field.required && field.default == null;
    const blank = (optional || value === "") && h("option", { value: "" }, "—");
    if (field.choices && value && !Object.hasOwn(choices, `${value}`))
      options.push([`${value}`, `${value}`]);
    const select = h(
      "select",
      { required: field.required },
      blank,
      options.map(([value, text]) => h("option", { value }, text)),
    );
    select.value = String(value ?? field.default ?? (field.required ? options[0]?.[0] : ""));
    return select;
  }
  // A number box would drop the sign of +3, and a phone's number pad has none.
  const number = field.kind === "number" &&
    !field.rollable &&
    !field.signed && {
      type: "number",
      min: field.low,
      max: field.high,
      inputmode: "numeric",
    };
  const attributes = {
    required: field.required,
    autocomplete: "off",
    placeholder: field.default ? String(field.default) : field.placeholder,
    onfocus: field.signed && field.kind === "number" && (() => input.select()), // To type over.
    ...number,
  };
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const input = h(field.prose ? "textarea" : "input", attributes);
  input.value = String(value ?? "");
  return input;
}

/**
 * @param {Api.Field} field
 * @param {Input} input
 * @param {Choices} [choices]
 */
function labelled(field, input, choices) {
  const [id, hint, list] = [newId(), newId(), newId()];
  const suggests = choices && field.suggests;
  Object.assign(input, { id }).setAttribute("aria-describedby", hint);
  if (suggests) input.setAttribute("list", list);
  const width = field.rollable || (field.help ?? "").length < 16 ? "short" : "half";
  return h(
    "div",
    { class: `field ${field.kind !== "number" || choices ? "" : width}` },
    h("label", { for: id }, labelOf(field)),
    input,
    suggests &&
      h(
        "datalist",
        { id: list },
        Object.keys(choices).map((value) => h("option", { value })),
      ),
    h("small", { id: hint }, field.help),
  );
}

/**
 * @param {Api.Field} field
 * @param {Value} value
 */
function tick(field, value) {
  const input = h("input", {
    type: "checkbox",
    checked: String(value ?? field.default) === "true",
  });
  const element = h(
    "div",
    { class: "field half" },
    h("label", { class: "tick" }, input, labelOf(field)),
    h("small", field.help),
  );
  return { element, read: () => (input.checked === field.default ? null : input.checked) };
}

/**
 * @param {Api.Field} field
 * @param {Child[]} children
 */
export const boxed = (field, ...children) =>
  h("fieldset", h("legend", labelOf(field)), children, field.help && h("small", field.help));

/**
 * @param {Api.Field} field
 * @param {Offers} offers
 * @param {Values} values
 */
function group(field, offers, values) {
  const inner = fieldset(field.fields ?? [], offers, values);
  return { element: boxed(field, inner.element), read: () => loosened(field, inner.read()) };
}

/**
 * A group's values with its maps' pairs set loose among them, as on the command line.
 * @param {Api.Field} group
 * @param {Values} values
 * @returns {Values}
 */
export function loosened(group, values) {
  /** @param {string} name */
  const isMap = (name) =>
    group.fields?.some((field) => field.name === name && field.kind === "map");
  return Object.fromEntries(
    Object.entries(values).flatMap((pair) =>
      isMap(pair[0]) ? Object.entries(parts(pair[1])) : [pair],
    ),
  );
}

/**
 * @param {Api.Field} field
 * @param {Choices} choices
 * @param {Value} values
 */
function ticks(field, choices, values) {
  const inputs = Object.keys(choices).map((value) =>
    h("input", { type: "checkbox", value, checked: [values].flat().includes(value) }),
  );
  const read = () => inputs.filter((input) => input.checked).map((input) => input.value);
  const row = h(
    "div",
    { class: "row" },
    inputs.map((input) => h("label", { class: "tick" }, input, input.value)),
  );
  if ((field.choices?.length ?? 0) <= MOST_TICKS) return { element: boxed(field, row), read };
  const summary = h("summary");
  const oninput = () => show(summary, h("b", labelOf(field)), " ", read().join(", "));
  oninput();
  const group = h(
    "div",
    { role: "group", "aria-label": labelOf(field) },
    row,
    h("small", field.help),
  );
  return { element: h("details", { oninput }, summary, group), read };
}

/**
 * @param {Api.Field} field
 * @param {Choices | undefined} choices
 * @param {Value} values
 */
function repeated(field, choices, values) {
  /** @type {Set<Input>} */
  const inputs = new Set();
  const rows = h("div", { class: "stack" });
  const changed = () => rows.dispatchEvent(new Event("input", { bubbles: true }));
  /** @param {Value} [value] */
  function add(value) {
    const input = single({ ...field, required: false }, choices, value);
    input.setAttribute("aria-label", `${labelOf(field)} ${rows.children.length + 1}`);
    function remove() {
      inputs.delete(input);
      row.remove();
      more.focus();
      changed();
    }
    const row = h(
      "div",
      { class: "pair" },
      input,
      button("×", remove, { class: "quiet", "aria-label": "Remove" }),
    );
    rows.append(row);
    inputs.add(input);
    return input;
  }
  const more = button("Add another", () => add().focus(), { class: "small" });
  [values].flat().forEach(add);
  return {
    element: boxed(field, rows, more),
    read: () => [...inputs].map((input) => input.value.trim()).filter(Boolean),
  };
}

/**
 * @param {Api.Field} field
 * @param {Choices} names
 * @param {Values} values
 */
function perCharacter(field, names, values) {
  const each = Object.keys(names).map((name) => {
    const input = single(
      { name, kind: field.item, low: 0 },
      field.item === "number" ? null : names,
      under(values, name),
    );
    input.setAttribute("aria-label", `${labelOf(field)}: ${name}`);
    return { name, input };
  });
  return {
    element: boxed(
      field,
      h(
        "div",
        { class: "fields" },
        each.map(({ name, input }) =>
          h(
            "label",
            { class: "field short" },
            h("span", { class: "clipped", title: name }, name),
            input,
          ),
        ),
      ),
    ),
    read: () =>
      Object.fromEntries(
        each.filter(({ input }) => input.value).map(({ name, input }) => [name, input.value]),
      ),
  };
}

/**
 * @param {Api.Field} field
 * @param {Values} values
 */
function pairs(field, values) {
  const input = single(
    { name: field.name },
    null,
    Object.entries(values)
      .map((pair) => pair.join("="))
      .join(", "),
  );
  const typed = () =>
    input.value
      .split(",")
      .filter((pair) => pair.trim())
      .map((pair) => {
        const [key, ...value] = pair.split("=");
        return [key.trim(), value.join("=").trim()];
      });
  input.addEventListener("input", () => {
    const keys = typed().map(([key]) => key.toLowerCase());
    const twice = keys.find((key, index) => keys.indexOf(key) < index);
    input.setCustomValidity(twice ? `"${twice}" is given twice. Give it once.` : "");
  });
  return {
    element: labelled({ ...field, help: `${field.help} Put commas between them.` }, input),
    read: () => Object.fromEntries(typed()),
  };
}

/** @param {Api.Field} field */
export const isPicker = (field) => field.kind === "number" && Boolean(field.offer);
