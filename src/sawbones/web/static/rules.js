// A game's rules and house rules, with where each clause comes from.

import { dialog, h } from "./dom.js";
import { control, isBlank } from "./fields.js";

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

const origin = (clause) =>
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
