// The form for a question that is played: its commands, their blanks, the sheet and the measures.

import { control, entry, parts } from "../../components/fields.js";
import { button, h, show } from "../../shared/dom.js";
import { under } from "../../shared/records.js";
import { commandLines } from "./lines.js";
import { blanksIn } from "./notation.js";

/** @import { Values } from "../../components/fields.js" */
/** @import { Settings } from "./pins.js" */

/** @param {unknown} value */
const texts = (value) => [value ?? []].flat().map(String);

/**
 * @param {Api.Schemas["LabForms"]} forms
 * @param {Settings} question
 */
export function playedForm(forms, { play, measure, ...rest }) {
  const given = /** @type {Values} */ (rest);
  const lines = commandLines(
    texts(play).flatMap((text) => text.replaceAll("\n", "; ")),
    forms.commands,
  );
  const blanks = blankValues(given);
  const taken = blanksIn(lines.read());
  const own = Object.entries(given).filter(([key]) => !taken.includes(key));
  const sheet = sheetForm(forms.sheet, Object.fromEntries(own));
  const measures = measurePicker(texts(measure));
  return {
    element: h(
      "div",
      { class: "stack" },
      lines.element,
      blanks.element,
      measures.element,
      sheet.element,
    ),
    /** @returns {Settings} */
    read: () => ({ play: lines.read(), ...measures.read(), ...sheet.read(), ...blanks.read() }),
    /** What can be swept. */
    inputs: () => [...blanksIn(lines.read()), ...forms.sheet.map(({ name }) => name)],
    /** @param {string[]} swept */
    refresh(swept) {
      blanks.offer(blanksIn(lines.read()).filter((name) => !swept.includes(name)));
      sheet.summarise();
    },
    /** @param {Api.Schemas["Proof"]} proof */
    proofread(proof) {
      lines.proofread(proof);
      measures.offer(proof.numbers);
    },
  };
}

/**
 * A box for each blank that is offered. It keeps its value while the blank is being retyped.
 * @param {Values} given
 */
function blankValues(given) {
  /** @type {Map<string, ReturnType<typeof entry>>} */
  const boxes = new Map();
  /** @type {string[]} */
  let names = [];
  const element = h("div", { class: "stack" });
  return {
    element,
    /** @param {string[]} now */
    offer(now) {
      if (`${now}` === `${names}`) return;
      names = now;
      for (const name of names.filter((name) => !boxes.has(name)))
        boxes.set(
          name,
          entry({ name, kind: "text", label: `{${name}}` }, undefined, under(given, name)),
        );
      show(
        element,
        names.map((name) => boxes.get(name)?.element),
      );
    },
    read: () =>
      Object.fromEntries(
        names.map((name) => [name, boxes.get(name)?.read()]).filter(([, value]) => value),
      ),
  };
}

/**
 * @param {Api.Field[]} fields
 * @param {Values} given
 */
function sheetForm(fields, given) {
  // Keys with no field of their own were typed in the map, and go back there.
  const map = fields.find(({ kind }) => kind === "map");
  const loose = Object.entries(given).filter(([key]) => !fields.some(({ name }) => name === key));
  const { element, read } = control(
    { name: "sheet", kind: "group", fields: fields.map((each) => ({ ...each, rollable: true })) },
    {},
    { ...given, ...(map && { [map.name]: Object.fromEntries(loose) }) },
  );
  element.querySelector("legend")?.classList.add("unseen");
  const summary = h("summary");
  /** @param {[string, unknown]} pair */
  const isStandard = ([key, value]) => fields.some((f) => f.name === key && f.default === value);
  const changed = () => Object.entries(parts(read())).filter((pair) => !isStandard(pair));
  return {
    element: fields.length > 0 && h("details", summary, element),
    read: () => Object.fromEntries(changed()),
    summarise() {
      const pairs = changed().map((pair) => pair.join("="));
      summary.textContent = pairs.length ? `Sheet: ${pairs.join(" ")}` : "Sheet";
    },
  };
}

/** @param {string[]} picked */
function measurePicker(picked) {
  const chips = h("div", { class: "row" });
  const { element, input } = entry({ name: "measure", kind: "choice" }, {});
  /** @param {string[]} now */
  function pick(now) {
    picked = [...new Set(now)];
    /** @param {string} name */
    function drop(name) {
      pick(picked.filter((each) => each !== name));
      input.focus();
      chips.dispatchEvent(new Event("input", { bubbles: true }));
    }
    show(
      chips,
      picked.map((name) =>
        button(`${name} ×`, () => drop(name), {
          class: "small",
          "aria-label": `Stop measuring ${name}`,
        }),
      ),
    );
  }
  input.addEventListener("input", () => {
    if (input.value) pick([...picked, input.value]);
    input.value = "";
  });
  input.after(chips);
  pick(picked);
  return {
    element,
    read: () => (picked.length ? { measure: picked } : {}),
    /** @param {string[]} numbers */
    offer: (numbers) =>
      show(
        input,
        h("option", { value: "" }, "Add a number from the status…"),
        numbers.map((name) => h("option", name)),
      ),
  };
}
