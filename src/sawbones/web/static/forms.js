// Forms built from a game's declared fields. Each control is { element, read }.

import { button, dialog, h, newId, problemLine, trying } from "./dom.js";
import { label } from "./words.js";

const SUGGESTIONS = ["examples", "skills"]; // Offers that the person may type over.
const PROSE = ["words", "text"];

export function fieldset(fields, offers = {}, values = {}) {
  const controls = fields.map((field) => [field, control(field, offers, values)]);
  return {
    element: h(
      "div",
      { class: "fields" },
      controls.map(([, each]) => each.element),
    ),
    read() {
      const given = controls.map(([field, each]) => [field.name, each.read()]);
      return Object.fromEntries(given.filter(([, value]) => !isBlank(value)));
    },
  };
}

const isBlank = (value) =>
  value == null || value === "" || (typeof value === "object" && !Object.keys(value).length);

export function control(field, offers = {}, values = {}) {
  const value = values[field.name];
  const choices = field.choices
    ? Object.fromEntries(field.choices.map((each) => [each, each]))
    : offers[field.offer];
  if (field.kind === "group") return group(field, offers, { ...values, ...value });
  if (field.kind === "map") return choices ? perCharacter(field, choices) : pairs(field, value);
  if (field.kind === "list") {
    return field.choices || field.offer === "characters"
      ? ticks(field, choices, value)
      : repeated(field, choices, value);
  }
  if (field.kind === "flag" && field.default != null) return tick(field, value);
  const input = single(
    field,
    field.kind === "flag" ? { true: "yes", false: "no" } : choices,
    value,
  );
  return { element: labelled(field, input, choices), read: () => input.value.trim(), input };
}

function single(field, choices, value) {
  if (choices && !SUGGESTIONS.includes(field.offer)) {
    const options = Object.entries(choices);
    const blank = !field.required && field.default == null && h("option", { value: "" }, "—");
    const select = h(
      "select",
      blank,
      options.map(([value, text]) => h("option", { value }, text)),
    );
    select.value = value ?? field.default ?? (field.required ? options[0]?.[0] : "");
    return select;
  }
  const number = field.kind === "number" && {
    type: "number",
    min: field.low,
    max: field.high,
    inputmode: "numeric",
  };
  const attributes = {
    required: field.required,
    autocomplete: "off",
    placeholder: field.default || null,
    ...number,
  };
  const input = h(PROSE.includes(field.name) ? "textarea" : "input", attributes);
  input.value = value ?? "";
  return input;
}

function labelled(field, input, choices) {
  const [id, hint, list] = [newId(), newId(), newId()];
  const suggests = choices && SUGGESTIONS.includes(field.offer);
  Object.assign(input, { id }).setAttribute("aria-describedby", hint);
  if (suggests) input.setAttribute("list", list);
  return h(
    "div",
    {
      class: `field ${field.kind !== "number" || choices ? "" : field.help.length < 16 ? "short" : "half"}`,
    },
    h("label", { for: id }, label(field.name)),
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

function tick(field, value) {
  const input = h("input", {
    type: "checkbox",
    checked: String(value ?? field.default) === "true",
  });
  const element = h(
    "div",
    { class: "field" },
    h("label", { class: "tick" }, input, label(field.name)),
    h("small", field.help),
  );
  return { element, read: () => (input.checked === field.default ? null : input.checked) };
}

const boxed = (field, ...children) =>
  h("fieldset", h("legend", label(field.name)), children, field.help && h("small", field.help));

function group(field, offers, values) {
  const inner = fieldset(field.fields, offers, values);
  return { element: boxed(field, inner.element), read: inner.read };
}

function ticks(field, choices, values = []) {
  const inputs = Object.keys(choices).map((value) =>
    h("input", { type: "checkbox", value, checked: values.includes(value) }),
  );
  return {
    element: boxed(
      field,
      h(
        "div",
        { class: "row" },
        inputs.map((input) => h("label", { class: "tick" }, input, input.value)),
      ),
    ),
    read: () => inputs.filter((input) => input.checked).map((input) => input.value),
  };
}

function repeated(field, choices, values = [undefined]) {
  const rows = h("div", { class: "stack" });
  const changed = () => rows.dispatchEvent(new Event("input", { bubbles: true }));
  function add(value) {
    const input = single({ ...field, required: false }, choices, value);
    input.setAttribute("aria-label", `${label(field.name)} ${rows.children.length + 1}`);
    const remove = () => (row.remove(), more.focus(), changed());
    const row = h(
      "div",
      { class: "pair" },
      input,
      button("×", remove, { class: "quiet", "aria-label": "Remove" }),
    );
    rows.append(row);
    return input;
  }
  const more = button("Add another", () => add().focus(), { class: "small" });
  [values].flat().forEach(add);
  return {
    element: boxed(field, rows, more),
    read: () => [...rows.children].map((row) => row.firstChild.value.trim()).filter(Boolean),
  };
}

function perCharacter(field, names) {
  const each = Object.keys(names).map((name) => {
    const input = single(
      { name, kind: field.item, low: 0 },
      field.item === "number" ? null : names,
    );
    input.setAttribute("aria-label", `${label(field.name)}: ${name}`);
    return [name, input];
  });
  return {
    element: boxed(
      field,
      h(
        "div",
        { class: "fields" },
        each.map(([name, input]) => h("label", { class: "field short" }, name, input)),
      ),
    ),
    read: () =>
      Object.fromEntries(
        each.filter(([, input]) => input.value).map(([name, input]) => [name, input.value]),
      ),
  };
}

function pairs(field, values = {}) {
  const input = single(
    { name: field.name },
    null,
    Object.entries(values)
      .map((pair) => pair.join("="))
      .join(", "),
  );
  const read = () =>
    Object.fromEntries(
      input.value
        .split(",")
        .filter((pair) => pair.trim())
        .map((pair) => {
          const [key, value = ""] = pair.split("=");
          return [key.trim().replace(/^skill\./i, ""), value.trim()];
        }),
    );
  return {
    element: labelled({ ...field, help: `${field.help} Put commas between them.` }, input),
    read,
  };
}

/** A game's switches, each with the clauses that it changes and where they come from. */
export function houseRules(game, values = {}) {
  const controls = game.switches.map((field) => {
    const each = control(
      field,
      {},
      {
        [field.name]:
          values[field.name] === "none" && field.kind === "number" ? "" : values[field.name],
      },
    );
    for (const rule of game.rules) {
      for (const clause of rule.clauses.filter((clause) => clause.switch === field.name)) {
        each.element.append(
          h("small", { class: "clause" }, origin(clause), ` ${rule.id}. ${clause.text}`),
        );
      }
    }
    return [field, each];
  });
  return {
    element: h(
      "div",
      { class: "fields" },
      controls.map(([, each]) => each.element),
    ),
    /** Every switch's value, or with `changed` only those that are not the default. */
    read(changed) {
      const all = controls.map(([field, each]) => [
        field,
        String((isBlank(each.read()) ? field.default : each.read()) ?? "none"),
      ]);
      const kept = all.filter(
        ([field, value]) => !changed || value !== String(field.default ?? "none"),
      );
      return Object.fromEntries(kept.map(([field, value]) => [field.name, value]));
    },
  };
}

const ORIGINS = {
  page: "Printed on the game's own page",
  parent: "From a related page, or the parent game",
  ours: "The sources are silent, so Sawbones chose",
};

export const origin = (clause) =>
  h("span", { class: "origin", title: ORIGINS[clause.origin] }, clause.origin);

export function showRules(game) {
  const legend = Object.entries(ORIGINS).map(([name, text]) =>
    h("p", origin({ origin: name }), ` ${text}.`),
  );
  const rule = ({ id, title, clauses }) => [
    h("h3", `${id} ${title}`),
    clauses.map((c) => h("p", origin(c), ` ${c.text}`)),
  ];
  dialog(
    `The rules of ${game.title}`,
    h("div", { class: "rulebook", tabindex: 0 }, legend, game.rules.map(rule)),
  );
}

/** A form that cannot be sent twice at once, and that shows a refusal in place. */
export function form(attributes, submit, ...children) {
  const problem = problemLine();
  let busy = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await trying(submit, problem).finally(() => (busy = false));
  }
  const element = h("form", { ...attributes, onsubmit }, children);
  (element.querySelector(".buttons") ?? element).append(problem);
  return element;
}

export function formDialog(title, help, fields, verb, submit) {
  const buttons = h(
    "div",
    { class: "buttons" },
    h("button", { class: "primary" }, verb),
    button("Cancel", () => box.close()),
  );
  const send = async () => (await submit(fields.read()), box.close());
  const box = dialog(
    title,
    h("p", { class: "muted" }, help),
    form({}, send, fields.element, buttons),
  );
}
