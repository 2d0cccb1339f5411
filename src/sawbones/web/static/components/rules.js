// A game's rules and house rules, with where each clause comes from.

import { dialog, h } from "../shared/dom.js";
import { under } from "../shared/records.js";
import { control, isBlank } from "./fields.js";

/** @import { Value, Values } from "./fields.js" */

/**
 * One switch, with the clauses that it changes and where they come from. It reads as text.
 * @param {Api.Declaration} game
 * @param {Api.Field} field
 * @param {Value} value
 */
export function houseRule(game, field, value) {
  const unset = value === "none" && field.kind === "number";
  const { element, read } = control(field, {}, { [field.name]: unset ? "" : value });
  for (const rule of game.rules) {
    for (const clause of rule.clauses.filter((clause) => clause.switch === field.name))
      element.append(
        h("small", { class: "clause" }, origin(clause.origin), ` ${rule.id}. ${clause.text}`),
      );
  }
  return { element, read: () => String((isBlank(read()) ? field.default : read()) ?? "none") };
}

/**
 * All of a game's switches.
 * @param {Api.Declaration} game
 * @param {Values} [values]
 */
export function houseRules(game, values = {}) {
  const controls = game.switches.map((field) => ({
    field,
    ...houseRule(game, field, under(values, field.name)),
  }));
  return {
    element: h(
      "div",
      { class: "fields" },
      controls.map((each) => each.element),
    ),
    /**
     * Every switch's value, or with `changed` only those that are not the default.
     * @param {boolean} [changed]
     */
    read(changed) {
      const kept = controls.filter(
        ({ field, read }) => !changed || read() !== String(field.default ?? "none"),
      );
      return Object.fromEntries(kept.map(({ field, read }) => [field.name, read()]));
    },
  };
}

/** @type {Record<string, string>} */
const ORIGINS = {
  page: "Printed on the game's own page",
  parent: "From a related page, or the parent game",
  ours: "The sources are silent, so Sawbones chose",
};

/** @param {string} name */
const origin = (name) => h("span", { class: "origin", title: ORIGINS[name] }, name);

/**
 * @param {Api.Declaration} game
 * @param {import("../shared/dom.js").Child} [first]
 */
export function showRules(game, first) {
  const legend = Object.entries(ORIGINS).map(([name, text]) => h("p", origin(name), ` ${text}.`));
  const credit = game.credit && h("p", { class: "muted" }, game.credit);
  /** @param {Api.Schemas["Rule"]} rule */
  const rule = ({ id, title, clauses }) => [
    h("h3", `${id} ${title}`),
    clauses.map((c) => h("p", origin(c.origin), ` ${c.text}`)),
  ];
  return dialog(
    `The rules of ${game.title}`,
    first,
    h("div", { class: "rulebook", tabindex: 0 }, credit, legend, game.rules.map(rule)),
  );
}
