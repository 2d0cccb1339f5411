// Up to two inputs, each with the values to sweep it over.

import { entry } from "../../components/fields.js";
import { h, show } from "../../shared/dom.js";

/** @import { Choices } from "../../components/fields.js" */

const HELP = "6..18, 6..18 by 3, 10%..90% by 20%, or a list with commas";

/** @param {Record<string, unknown>} sweep */
export function sweeper(sweep) {
  const axes = ["", "second-"].map((which, i) => {
    const [name = "", range = ""] = Object.entries(sweep)[i] ?? [];
    const help = which ? "Two sweeps make a heat map." : HELP;
    return {
      key: entry({ name: `${which}input`, kind: "text" }, name ? { [name]: name } : {}, name),
      values: entry({ name: `${which}values`, kind: "text", help }, undefined, `${range}`),
    };
  });
  let offered = "";
  return {
    element: h(
      "div",
      { class: "stack" },
      axes.map(({ key, values }) => [key.element, values.element]),
    ),
    /** @returns {Record<string, string>} */
    read: () =>
      Object.fromEntries(
        axes.map(({ key, values }) => [key.read(), values.read()]).filter((p) => p.every(Boolean)),
      ),
    /** @param {Record<string, Choices>} groups What can be swept, under headings. */
    offer(groups) {
      if (offered === JSON.stringify(groups)) return;
      offered = JSON.stringify(groups);
      for (const { key } of axes) {
        const chosen = key.read();
        const listed =
          !chosen || Object.values(groups).some((group) => Object.hasOwn(group, chosen));
        show(
          key.input,
          h("option", { value: "" }, "—"),
          !listed && h("option", chosen),
          Object.entries(groups).map(([label, group]) => optionGroup(label, group)),
        );
        key.input.value = chosen;
      }
    },
  };
}

/**
 * @param {string} label
 * @param {Choices} choices
 */
export function optionGroup(label, choices) {
  const options = Object.entries(choices).map(([value, text]) => h("option", { value }, text));
  return options.length > 0 && h("optgroup", { label }, options);
}
